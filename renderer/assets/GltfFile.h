#pragma once

#include "assets/Assets.h"
#include "assets/ModelFiles.h"

#include <QJsonArray>

#include <tiny_gltf.h>

namespace lambent {

/// A glTF 2.0 file, and the numbers behind its accessors. All that reads it throws Failure.
///
/// The library parses the description. The buffers and pictures are read here, since it reads files without any
/// check, and knows neither compressed buffers nor WebP.
class GltfFile {
public:
    /// Adds the files that it reads to `asset`. The last two must outlive this.
    GltfFile(const QString& path, ModelFiles& files, Asset& asset);

    /// Whether it is of the first version, which has little in common with the second.
    static bool isFirstVersion(const QByteArray& content);

    const QString& path() const { return m_path; }
    const tinygltf::Model& model() const { return m_model; }

    [[noreturn]] void fail(const QString& fault) const;

    /// `what` is for the message if there is no such item.
    template <class T>
    const T& at(const std::vector<T>& items, int index, const char* what) const
    {
        if (static_cast<size_t>(index) >= items.size())
            fail(QString("it has no %1 %2").arg(what).arg(index));
        return items[static_cast<size_t>(index)];
    }

    const tinygltf::Accessor& accessor(int index) const { return at(m_model.accessors, index, "accessor"); }
    static size_t widthOf(const tinygltf::Accessor& accessor);
    /// All of its numbers in order. Those that it calls normalized are scaled.
    std::vector<float> floats(int accessor);
    std::vector<quint32> integers(int accessor);
    /// If the primitive is compressed by Draco, this gives its accessors their numbers.
    void decompress(const tinygltf::Primitive& primitive);

    /// An image's file name as it is written. It is empty if the image is inside the model.
    QString fileOfImage(int index) const;
    QByteArray bytesOfImage(int index);

private:
    template <class T>
    std::vector<T> numbers(int index);
    QByteArrayView view(int index);
    const QByteArray& buffer(int index);
    QByteArrayView slice(QByteArrayView bytes, double offset, double length) const;
    QByteArray decodeMeshopt(const tinygltf::Value& compression);

    QString m_path;
    ModelFiles& m_files;
    Asset& m_asset;
    tinygltf::Model m_model;
    QJsonArray m_bufferList;
    QJsonArray m_imageList;
    QByteArray m_binaryChunk;
    std::map<int, QByteArray> m_buffers;
    std::map<int, QByteArray> m_decodedViews;
    std::map<int, std::vector<double>> m_decodedAccessors;
};

/// Of the wrong type if there is no such extension.
const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const char* name);
/// These take any value, and give `otherwise` unless it is an object with numbers under that key.
double numberIn(const tinygltf::Value& object, const char* key, double otherwise);
int indexIn(const tinygltf::Value& object, const char* key);
glm::vec4 vectorIn(const tinygltf::Value& object, const char* key, glm::vec4 otherwise);
const tinygltf::Value& memberOf(const tinygltf::Value& object, const char* key);

} // namespace lambent
