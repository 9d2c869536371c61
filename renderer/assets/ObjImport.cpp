#include "assets/ObjImport.h"

#include "assets/ModelImport.h"
#include "assets/MtlImport.h"
#include "assets/ObjNumbers.h"
#include "assets/Polygons.h"
#include "scene/Pose.h"

#include <numeric>

namespace lambent {
namespace {

/// A corner names its position, normal and texture coordinates separately. This makes one vertex for each
/// combination that a part uses.
class VertexTable {
public:
    VertexTable(const ObjNumbers& source, Mesh& mesh, const QString& path)
        : m_source(source), m_mesh(mesh), m_path(path), m_latestAt(source.positions.size(), none)
    {
        m_entries.reserve(m_latestAt.size());
        m_mesh.positions.reserve(m_latestAt.size());
        m_mesh.normals.reserve(m_latestAt.size());
    }

    void beginPart(const MtlMaterial& material)
    {
        m_firstOfPart = static_cast<quint32>(m_entries.size());
        m_scale = material.scale;
        m_offset = material.offset;
    }

    quint32 vertexOf(const ObjNumbers::Corner& corner)
    {
        constexpr int longestSearch = 16; // Welding finds the rest.
        if (static_cast<size_t>(corner.position) >= m_latestAt.size())
            throw Failure(m_path,
                          QString("the model is damaged or cut off: a face names vertex %1, and there are %2")
                              .arg(qint64{corner.position} + 1)
                              .arg(m_latestAt.size()),
                          "model");
        quint32& latest = m_latestAt[static_cast<size_t>(corner.position)];
        quint32 known = latest;
        for (int tries = 0; known != none && known >= m_firstOfPart && tries < longestSearch; ++tries) {
            const Entry& entry = m_entries[known];
            if (entry.normal == corner.normal && entry.texCoord == corner.texCoord)
                return known;
            known = entry.earlier;
        }
        append(corner);
        m_entries.push_back({corner.normal, corner.texCoord, latest});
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
    template <class T>
    static T itemOf(const std::vector<T>& values, int index)
    {
        return static_cast<size_t>(index) < values.size() ? values[static_cast<size_t>(index)] : T(0);
    }

    void append(const ObjNumbers::Corner& corner)
    {
        const glm::vec3 position = m_mesh.positions.emplace_back(itemOf(m_source.positions, corner.position));
        requireFinite(position, m_path);
        m_mesh.normals.push_back(unitOr(itemOf(m_source.normals, corner.normal), {}));
        if (!m_source.texCoords.empty()) {
            const glm::vec2 read = itemOf(m_source.texCoords, corner.texCoord);
            m_mesh.lightmapCoords.push_back(std::isfinite(read.x + read.y) ? read : glm::vec2());
            m_mesh.texCoords.push_back(m_mesh.lightmapCoords.back() * m_scale + m_offset);
        }
        if (!m_source.colors.empty())
            m_mesh.colors.emplace_back(itemOf(m_source.colors, corner.position), 1);
    }

    const ObjNumbers& m_source;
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
    const ObjNumbers numbers = readObjNumbers(files.take(path), path, observer);
    const ObjOutline& outline = numbers.outline;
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
    VertexTable vertices(numbers, mesh, path);
    std::vector<quint32> polygon;
    for (const auto& [name, runs] : parts) {
        const size_t firstIndex = mesh.indices.size();
        // Vertex colors are the part's whole color unless a material tints them.
        const bool isPainted = !numbers.colors.empty();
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
