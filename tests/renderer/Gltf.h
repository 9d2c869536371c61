#pragma once

#include "assets/AssetTransfer.h"
#include "assets/Images.h"
#include "assets/Rig.h"
#include "support/Rendering.h"

#include <QBuffer>

#include <numbers>

namespace lambent::test {

inline constexpr float root2 = std::numbers::sqrt2_v<float>;

/// Builds a file whose accessor 0 is a square from -1 to 1 as a strip, and whose accessor 1 is its coordinates.
class Gltf : public Rendering {
protected:
    Gltf()
    {
        add<float>("VEC3", {-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0});
        add<quint16>("VEC2", {0, 65'535, 65'535, 65'535, 0, 0, 65'535, 0}, ", 'normalized': true");
    }

    void addView(QByteArrayView bytes, const QByteArray& keys = {})
    {
        m_views << "{'buffer': 0, 'byteOffset': " + QByteArray::number(m_data.size()) +
                       ", 'byteLength': " + QByteArray::number(bytes.size()) + keys + '}';
        m_data.append(bytes).append(-m_data.size() & 3, '\0');
    }

    template <class T>
    void add(const QByteArray& type, const std::vector<T>& values, const QByteArray& keys = {})
    {
        const size_t width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.right(1).toULongLong();
        accessors << "{'bufferView': " + QByteArray::number(m_views.size()) + ", 'type': '" + type +
                         "', 'count': " + QByteArray::number(values.size() / width) + ", 'componentType': " +
                         (sizeof(T) == 4   ? "5126"
                          : sizeof(T) == 2 ? "5123"
                                           : "5121") +
                         keys + '}';
        addView(
            {reinterpret_cast<const char*>(values.data()), static_cast<qsizetype>(values.size() * sizeof(T))});
    }

    /// The keys are JSON, with ' for ".
    QString write(const QByteArray& keys, const QByteArray& attributes = {},
                  const QByteArray& ofPrimitive = {}) const
    {
        folder.write("my data.bin", m_data);
        QByteArray text = "{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'my%20data.bin', 'byteLength': " +
                          QByteArray::number(m_data.size()) + "}], 'bufferViews': [" + m_views.join(',') +
                          "], 'accessors': [" + accessors.join(',') + "], 'scenes': [{'nodes': [0]}], " + keys;
        if (!keys.contains("'nodes'"))
            text += ", 'nodes': [{'mesh': 0}]";
        if (!keys.contains("'meshes'"))
            text += ", 'meshes': [{'primitives': [{'mode': 5, 'attributes': {'POSITION': 0, 'TEXCOORD_0': 1" +
                    attributes + '}' + ofPrimitive + "}]}]";
        return folder.write("a.gltf", text.replace('\'', '"') + '}');
    }

    /// As it comes from the process that reads it.
    static Asset load(const QString& path)
    {
        QBuffer pipe;
        EXPECT_TRUE(pipe.open(QIODevice::ReadWrite));
        sendAsset(loadAsset(path, AssetKind::Model), pipe);
        pipe.seek(0);
        return receiveAsset(pipe).value();
    }

    /// The square's bottom left corner, in the file's units.
    static dvec3 cornerAt(const Asset& asset, double time, const QString& name = {})
    {
        Mesh mesh = *asset.mesh;
        const Rig::Clip* clip = mesh.rig->clipFor(name);
        mesh.rig->pose(mesh, clip, clip->timeAt(time));
        return mesh.positions[mesh.indices[0]] * root2;
    }

    /// A picture of two texels side by side.
    static QByteArray pictureOf(QRgb left, QRgb right, int leftAlpha = 255)
    {
        QImage image(2, 1, QImage::Format_ARGB32);
        image.setPixel(0, 0, left | static_cast<QRgb>(leftAlpha) << 24);
        image.setPixel(1, 0, right | 0xff000000);
        return "'images': [{'uri': 'data:image/png;base64," + encodePng(image).toBase64() + "'}]";
    }

    /// The square's left half, as a fragment shader with that color and those declarations shows it.
    dvec3 leftOf(const QString& model, const QByteArray& color, const QByteArray& declarations, double time = 0)
    {
        Scene scene;
        scene.model.shape.source = model;
        scene.camera.position = {0, 0, 2};
        scene.shaders[Stage::Fragment] = folder.write(
            "a.frag", "#version 330\n" + declarations +
                          "\nin vec2 texCoord;\nin vec3 worldNormal;\nout vec4 o;\nvoid main() { o = vec4(" +
                          color + ", 1); }");
        return levelsAt(render(scene, {size, time, false}), {65, 60});
    }

    QByteArrayList accessors;

private:
    QByteArrayList m_views;
    QByteArray m_data;
};

} // namespace lambent::test
