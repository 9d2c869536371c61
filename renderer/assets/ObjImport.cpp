#include "assets/ObjImport.h"

#include "assets/ModelImport.h"
#include "assets/MtlImport.h"
#include "assets/ObjOutline.h"
#include "assets/Polygons.h"
#include "scene/Pose.h"

#include <glm/gtc/type_ptr.hpp>
#include <tiny_obj_loader.h>

#include <istream>
#include <numeric>

namespace lambent {
namespace {

/// Hands the text over without a copy, in steps that tell how far the reading is.
class TextBuffer : public std::streambuf {
public:
    TextBuffer(QByteArray& text, const ReadingObserver& observer)
        : m_text(text.data(), static_cast<size_t>(text.size())), m_observer(observer)
    {
    }

protected:
    int_type underflow() override
    {
        constexpr size_t step = 1 << 20;
        const std::span<char> next = m_text.subspan(m_read, std::min(step, m_text.size() - m_read));
        m_observer.progressed(0.5 * static_cast<double>(m_read) / static_cast<double>(m_text.size()));
        m_read += next.size();
        setg(next.data(), next.data(), std::to_address(next.end()));
        return next.empty() ? traits_type::eof() : traits_type::to_int_type(next.front());
    }

private:
    std::span<char> m_text;
    const ReadingObserver& m_observer;
    size_t m_read = 0;
};

struct Numbers {
    tinyobj::attrib_t attributes;
    std::vector<tinyobj::index_t> corners; ///< Of all faces, in order.
};

Numbers readNumbers(QByteArray text, const QString& path, const ReadingObserver& observer)
{
    TextBuffer buffer(text, observer);
    std::istream stream(&buffer);
    Numbers numbers;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> none;
    std::string remarks;
    std::string fault;
    if (!tinyobj::LoadObj(&numbers.attributes, &shapes, &none, &remarks, &fault, &stream, nullptr, false,
                          false))
        throw Failure(path, "the model is damaged or cut off: " + QString::fromStdString(fault).simplified(),
                      "model");
    for (const tinyobj::shape_t& shape : shapes)
        numbers.corners.insert(numbers.corners.end(), shape.mesh.indices.begin(), shape.mesh.indices.end());
    return numbers;
}

/// A corner names its position, normal and texture coordinates separately. This makes one vertex for each
/// combination that a part uses.
class VertexTable {
public:
    VertexTable(const tinyobj::attrib_t& source, Mesh& mesh, const QString& path)
        : m_source(source), m_mesh(mesh), m_path(path), m_latestAt(source.vertices.size() / 3, none)
    {
    }

    void beginPart(const MtlMaterial& material)
    {
        m_firstOfPart = static_cast<quint32>(m_entries.size());
        m_scale = material.scale;
        m_offset = material.offset;
    }

    quint32 vertexOf(const tinyobj::index_t& corner)
    {
        constexpr int longestSearch = 16; // Welding finds the rest.
        if (static_cast<size_t>(corner.vertex_index) >= m_latestAt.size())
            throw Failure(m_path,
                          QString("the model is damaged or cut off: a face names vertex %1, and there are %2")
                              .arg(qint64{corner.vertex_index} + 1)
                              .arg(m_latestAt.size()),
                          "model");
        quint32& latest = m_latestAt[static_cast<size_t>(corner.vertex_index)];
        quint32 known = latest;
        for (int tries = 0; known != none && known >= m_firstOfPart && tries < longestSearch; ++tries) {
            const Entry& entry = m_entries[known];
            if (entry.normal == corner.normal_index && entry.texCoord == corner.texcoord_index)
                return known;
            known = entry.earlier;
        }
        append(corner);
        m_entries.push_back({corner.normal_index, corner.texcoord_index, latest});
        return latest = static_cast<quint32>(m_entries.size() - 1);
    }

private:
    struct Entry {
        int normal;
        int texCoord;
        quint32 earlier; ///< The vertex before this with the same position.
    };
    static constexpr quint32 none = ~quint32{0};

    /// Zero if there is no such item.
    template <int Length>
    static glm::vec<Length, float> itemOf(const std::vector<float>& values, int index)
    {
        glm::vec<Length, float> item(0);
        if (static_cast<size_t>(index) < values.size() / Length)
            std::copy_n(&values[Length * static_cast<size_t>(index)], Length, glm::value_ptr(item));
        return item;
    }

    void append(const tinyobj::index_t& corner)
    {
        const glm::vec3 position =
            m_mesh.positions.emplace_back(itemOf<3>(m_source.vertices, corner.vertex_index));
        requireFinite(position, m_path);
        m_mesh.normals.push_back(unitOr(itemOf<3>(m_source.normals, corner.normal_index), {}));
        if (!m_source.texcoords.empty()) {
            const glm::vec2 read = itemOf<2>(m_source.texcoords, corner.texcoord_index);
            m_mesh.lightmapCoords.push_back(std::isfinite(read.x + read.y) ? read : glm::vec2());
            m_mesh.texCoords.push_back(m_mesh.lightmapCoords.back() * m_scale + m_offset);
        }
        if (m_source.colors.size() == m_source.vertices.size())
            m_mesh.colors.emplace_back(itemOf<3>(m_source.colors, corner.vertex_index), 1);
    }

    const tinyobj::attrib_t& m_source;
    Mesh& m_mesh;
    const QString& m_path;
    std::vector<quint32> m_latestAt; ///< For each position.
    std::vector<Entry> m_entries;    ///< For each vertex.
    quint32 m_firstOfPart = 0;
    glm::vec2 m_scale{1};
    glm::vec2 m_offset{0};
};

/// Faces that follow each other in the file.
struct Faces {
    std::span<const quint32> sizes;
    size_t firstCorner = 0;
};

std::map<QString, std::vector<Faces>> facesByMaterial(const ObjOutline& outline)
{
    std::map<QString, std::vector<Faces>> faces;
    size_t face = 0;
    size_t corner = 0;
    for (const ObjOutline::Run& run : outline.runs) {
        const auto sizes = std::span(outline.corners).subspan(face, run.faces);
        if (run.faces > 0)
            faces[run.material].push_back({sizes, corner});
        face += run.faces;
        corner = std::accumulate(sizes.begin(), sizes.end(), corner);
    }
    return faces;
}

} // namespace

Mesh readObj(const QString& path, ModelFiles& files, Asset& asset, QStringList& unused,
             const ReadingObserver& observer)
{
    QByteArray text = files.take(path);
    const ObjOutline outline = outlineOf(text, path);
    requireTriangles(outline.triangles, path);
    const Numbers numbers = readNumbers(std::move(text), path, observer);
    if (numbers.corners.size() != outline.triangles + 2 * outline.corners.size())
        throw Failure(path, "the model is damaged: a face has a corner that cannot be read", "model");
    observer.parsed();
    observer.progressed(0.6);

    const std::map<QString, std::vector<Faces>> parts = facesByMaterial(outline);
    QSet<QString> names;
    for (const auto& [name, faces] : parts)
        names << name;
    asset.files = {path};
    unused << outline.unused;
    const std::map<QString, MtlMaterial> materials =
        readMtl(path, outline.libraries, names, files, asset, unused);

    Mesh mesh{.colorsAreSrgb = true};
    mesh.indices.reserve(3 * outline.triangles);
    VertexTable vertices(numbers.attributes, mesh, path);
    std::vector<quint32> polygon;
    for (const auto& [name, runs] : parts) {
        const size_t firstIndex = mesh.indices.size();
        // Vertex colors are the part's whole color unless a material tints them.
        const bool isPainted = numbers.attributes.colors.size() == numbers.attributes.vertices.size();
        MtlMaterial material = materials.contains(name)
                                   ? materials.at(name)
                                   : MtlMaterial{isPainted ? PartMaterial::plain() : PartMaterial()};
        material.material.name = name;
        vertices.beginPart(material);
        for (const Faces& faces : runs) {
            for (size_t corner = faces.firstCorner; const quint32 size : faces.sizes) {
                polygon.clear();
                while (polygon.size() < size)
                    polygon.push_back(vertices.vertexOf(numbers.corners[corner++]));
                triangulate(polygon, mesh.positions, mesh.indices);
            }
        }
        mesh.parts.push_back(
            {firstIndex, mesh.indices.size() - firstIndex, mesh.addMaterial(material.material)});
    }
    return mesh;
}

} // namespace lambent
