#include "assets/GltfImport.h"

#include "assets/GltfMaterials.h"
#include "assets/GltfNodes.h"
#include "assets/MeshTools.h"
#include "assets/ModelImport.h"
#include "scene/Pose.h"

#include <numeric>

namespace lambent {
namespace {

// These stand in place of the index of a part's material.
constexpr int noMaterial = -1;
constexpr int onlyVertexColors = -2;

void checkExtensions(const GltfFile& file, QStringList& unused)
{
    // FB_ngon_encoding only tells which triangles were once one polygon.
    const QStringList known{"FB_ngon_encoding",
                            "EXT_meshopt_compression",
                            "EXT_texture_webp",
                            "KHR_draco_mesh_compression",
                            "KHR_lights_punctual",
                            "KHR_materials_clearcoat",
                            "KHR_materials_emissive_strength",
                            "KHR_materials_ior",
                            "KHR_materials_pbrSpecularGlossiness",
                            "KHR_materials_sheen",
                            "KHR_materials_specular",
                            "KHR_materials_transmission",
                            "KHR_materials_unlit",
                            "KHR_mesh_quantization",
                            "KHR_texture_transform"};
    for (const bool isRequired : {true, false}) {
        for (const std::string& extension :
             isRequired ? file.model().extensionsRequired : file.model().extensionsUsed) {
            const QString name = QString::fromStdString(extension);
            if (known.contains(name))
                continue;
            // Without one of those two kinds the shape is still right, and the look is the shader's anyway.
            if (isRequired && !name.contains("_materials_") && !name.contains("_lights_"))
                throw Failure(
                    file.path(),
                    QString("the model needs the glTF extension %1, which Lambent does not read").arg(name),
                    "model");
            unused << name;
        }
    }
}

bool hasTriangles(const tinygltf::Primitive& primitive)
{
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
           primitive.attributes.contains("POSITION");
}

size_t trianglesOf(const tinygltf::Primitive& primitive, const GltfFile& file)
{
    if (!hasTriangles(primitive))
        return 0;
    const size_t corners = std::min<size_t>(
        file.accessor(primitive.indices >= 0 ? primitive.indices : primitive.attributes.at("POSITION")).count,
        size_t{1} << 32);
    return primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<size_t>(corners, 2) - 2;
}

/// Reads one primitive in its own space.
class PrimitiveReader {
public:
    PrimitiveReader(GltfFile& file, const tinygltf::Primitive& source, const MaterialCoordinates& coordinates)
        : m_file(file), m_source(source)
    {
        file.decompress(source);
        m_mesh.positions = attribute<3>(source.attributes, "POSITION");
        m_count = m_mesh.positions.size();
        m_mesh.normals = attribute<3>(source.attributes, "NORMAL");
        if (!m_mesh.normals.empty())
            m_mesh.tangents = attribute<4>(source.attributes, "TANGENT");
        m_mesh.colors = attribute<4>(source.attributes, "COLOR_0");
        m_mesh.texCoords = texCoords(coordinates.ofNormals);
        m_mesh.lightmapCoords =
            texCoords({coordinates.otherSet.value_or(source.attributes.contains("TEXCOORD_1") ? 1 : 0)});
        readTriangles();
        addNormalsAndTangents();
        if (coordinates.main != coordinates.ofNormals)
            m_mesh.texCoords = selected(texCoords(coordinates.main), m_origins);
    }

    const Mesh& mesh() const { return m_mesh; }

    /// One value for each vertex of mesh(). It is empty if there is no such attribute.
    template <int Length>
    std::vector<glm::vec<Length, float>> perVertex(const std::map<std::string, int>& attributes,
                                                   const std::string& name)
    {
        return selected(attribute<Length>(attributes, name), m_origins);
    }

private:
    /// A missing fourth component is 1.
    template <int Length>
    std::vector<glm::vec<Length, float>> attribute(const std::map<std::string, int>& attributes,
                                                   const std::string& name)
    {
        if (!attributes.contains(name))
            return {};
        const size_t width = GltfFile::widthOf(m_file.accessor(attributes.at(name)));
        const std::vector<float> numbers = m_file.floats(attributes.at(name));
        std::vector<glm::vec<Length, float>> values(numbers.size() / width, glm::vec<Length, float>(1));
        if (values.size() != m_count.value_or(values.size()))
            m_file.fail(QString("%1 does not have one value for each vertex").arg(name.c_str()));
        for (size_t vertex = 0; vertex < values.size(); ++vertex) {
            for (size_t i = 0; i < std::min<size_t>(width, Length); ++i) {
                const float number = numbers[vertex * width + i];
                values[vertex][static_cast<int>(i)] = std::isfinite(number) || !m_count ? number : 0;
            }
        }
        return values;
    }

    std::vector<glm::vec2> texCoords(const UvSource& from)
    {
        std::vector<glm::vec2> values =
            attribute<2>(m_source.attributes, "TEXCOORD_" + std::to_string(from.set));
        for (const glm::mat3 transform = flipV * from.transform; glm::vec2 & value : values)
            value = transform * glm::vec3(value, 1);
        return values;
    }

    void readTriangles()
    {
        m_origins.resize(m_mesh.positions.size());
        std::iota(m_origins.begin(), m_origins.end(), 0);
        std::vector<quint32> corners = m_source.indices >= 0 ? m_file.integers(m_source.indices) : m_origins;
        if (std::ranges::any_of(corners, [this](quint32 corner) { return corner >= m_origins.size(); }))
            m_file.fail("a triangle names a vertex that it does not have");
        if (m_source.mode == TINYGLTF_MODE_TRIANGLES) {
            corners.resize(corners.size() / 3 * 3);
            m_mesh.indices = std::move(corners);
            return;
        }
        for (size_t i = 0; i + 2 < corners.size(); ++i) {
            if (m_source.mode == TINYGLTF_MODE_TRIANGLE_FAN)
                m_mesh.indices.insert(m_mesh.indices.end(), {corners[0], corners[i + 1], corners[i + 2]});
            else
                m_mesh.indices.insert(m_mesh.indices.end(),
                                      {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
        }
    }

    void addNormalsAndTangents()
    {
        if (m_mesh.normals.empty()) { // The specification asks for flat ones then.
            m_origins = m_mesh.indices;
            m_mesh.normals.resize(m_mesh.positions.size(), {0, 1, 0});
            m_mesh = withNormals(std::move(m_mesh), Normals::Flat);
        } else if (m_mesh.tangents.empty()) {
            for (glm::vec3& normal : m_mesh.normals)
                normal = unitOr(normal, {0, 1, 0});
            m_origins = splitMirroredSeams(m_mesh);
            makeTangents(m_mesh);
        }
    }

    GltfFile& m_file;
    const tinygltf::Primitive& m_source;
    Mesh m_mesh;
    std::optional<size_t> m_count;  ///< Of the file's vertices, once the positions have been read.
    std::vector<quint32> m_origins; ///< The file's vertex for each of the mesh's.
};

void addInfluences(Rig& rig, PrimitiveReader& reader, const tinygltf::Primitive& source,
                   const GltfInstance& instance, size_t each)
{
    const size_t first = rig.influences.size();
    const size_t vertices = reader.mesh().positions.size();
    rig.influences.resize(first + each * vertices, {instance.firstJoint, 0});
    for (size_t set = 0; instance.skinJoints > 0 && set < each / 4; ++set) {
        const auto joints = reader.perVertex<4>(source.attributes, "JOINTS_" + std::to_string(set));
        const auto weights = reader.perVertex<4>(source.attributes, "WEIGHTS_" + std::to_string(set));
        for (size_t at = 0; at < 4 * std::min(joints.size(), weights.size()); ++at) {
            const float joint = joints[at / 4][static_cast<int>(at % 4)];
            if (joint >= 0 && joint < static_cast<float>(instance.skinJoints))
                rig.influences[first + at / 4 * each + 4 * set + at % 4] = {
                    instance.firstJoint + static_cast<quint32>(joint),
                    std::max(weights[at / 4][static_cast<int>(at % 4)], 0.0F)};
        }
    }
}

void addMorphs(Rig& rig, PrimitiveReader& reader, const tinygltf::Primitive& source,
               const GltfInstance& instance, quint32 firstVertex)
{
    for (quint32 weight = instance.firstWeight; const auto& target : source.targets) {
        std::vector<glm::vec3> positions = reader.perVertex<3>(target, "POSITION");
        std::vector<glm::vec3> normals = reader.perVertex<3>(target, "NORMAL");
        positions.resize(reader.mesh().positions.size());
        normals.resize(positions.size());
        Rig::Morph& morph = rig.morphs.emplace_back(Rig::Morph{weight++});
        for (quint32 vertex = 0; vertex < positions.size(); ++vertex)
            if (positions[vertex] != glm::vec3(0) || normals[vertex] != glm::vec3(0))
                morph.deltas.push_back({firstVertex + vertex, positions[vertex], normals[vertex]});
    }
}

void append(Mesh& mesh, const Mesh& part, bool isMirrored)
{
    const size_t first = mesh.positions.size();
    const auto extend = [&]<class T>(std::vector<T>& values, const std::vector<T>& more, T filler) {
        if (values.empty() && more.empty())
            return;
        values.resize(first, filler);
        values.insert(values.end(), more.begin(), more.end());
        values.resize(first + part.positions.size(), filler);
    };
    extend(mesh.positions, part.positions, {});
    extend(mesh.normals, part.normals, {});
    extend(mesh.tangents, part.tangents, {});
    extend(mesh.texCoords, part.texCoords, {});
    extend(mesh.lightmapCoords, part.lightmapCoords, {});
    extend(mesh.colors, part.colors, glm::vec4(1));
    for (size_t triangle = 0; triangle < part.indices.size(); triangle += 3)
        for (const size_t corner : {0U, isMirrored ? 2U : 1U, isMirrored ? 1U : 2U})
            mesh.indices.push_back(static_cast<quint32>(first) + part.indices[triangle + corner]);
}

/// Refuses too many triangles before any is read. Returns the most joints that one vertex has.
size_t survey(const GltfFile& file, const std::vector<GltfInstance>& instances, QStringList& unused)
{
    size_t triangles = 0;
    size_t joints = 1;
    for (const GltfInstance& instance : instances) {
        for (const tinygltf::Primitive& primitive : instance.mesh->primitives) {
            requireTriangles(triangles += trianglesOf(primitive, file), file.path());
            if (instance.skinJoints > 0)
                joints = std::max<size_t>(joints, primitive.attributes.contains("WEIGHTS_1") ? 8 : 4);
            for (const auto& [has, name] :
                 {std::pair(!hasTriangles(primitive), "points and lines"),
                  {primitive.attributes.contains("COLOR_1"), "second vertex colors"},
                  {primitive.attributes.contains("WEIGHTS_2"), "weights past the eighth"}})
                if (has && !unused.contains(name))
                    unused << name;
        }
    }
    if (file.model().scenes.size() > 1)
        unused << "other scenes";
    return joints;
}

} // namespace

bool isGltf2(const QString& format, const QByteArray& content)
{
    return (format == "gltf" || format == "glb") && !GltfFile::isFirstVersion(content);
}

Mesh readGltf(const QString& path, ModelFiles& files, Asset& asset, Rig& rig, QStringList& unused,
              const ReadingObserver& observer)
{
    GltfFile file(path, files, asset);
    checkExtensions(file, unused);
    Mesh mesh;
    const std::vector<GltfInstance> instances = readGltfNodes(file, rig, mesh, unused);
    const size_t influences = survey(file, instances, unused);
    const std::vector<glm::mat4> places = rig.placesAt(nullptr, 0);

    std::vector<int> materialOfPart;
    std::map<int, MaterialCoordinates> coordinates;
    for (const GltfInstance& instance : instances) {
        observer.progressed(0.5 * static_cast<double>(&instance - instances.data()) /
                            static_cast<double>(instances.size()));
        for (const tinygltf::Primitive& source : instance.mesh->primitives) {
            if (trianglesOf(source, file) == 0)
                continue;
            if (!coordinates.contains(source.material))
                coordinates[source.material] =
                    source.material >= 0 ? coordinatesOf(file, source.material) : MaterialCoordinates();
            PrimitiveReader reader(file, source, coordinates[source.material]);
            addInfluences(rig, reader, source, instance, influences);
            addMorphs(rig, reader, source, instance, static_cast<quint32>(mesh.positions.size()));
            mesh.parts.push_back({mesh.indices.size(), reader.mesh().indices.size()});
            materialOfPart.push_back(source.material >= 0           ? source.material
                                     : reader.mesh().colors.empty() ? noMaterial
                                                                    : onlyVertexColors);
            append(mesh, reader.mesh(),
                   instance.skinJoints == 0 && glm::determinant(places[instance.node]) < 0);
        }
    }
    if (mesh.indices.empty())
        return mesh;
    requireTriangles(mesh.indices.size() / 3, path);
    if (!rig.takeVertices(mesh))
        file.fail("an animation does not have one value for each of its times, or those are out of order");
    for (const glm::vec3& position : mesh.positions)
        requireFinite(position, path);

    observer.parsed(); // A picture's sides are checked before anything is made of that size.
    ModelPictures pictures(path, asset);
    std::map<int, size_t> materials{{noMaterial, 0}};
    for (size_t index = 0; Part & part : mesh.parts) {
        const int material = materialOfPart[index++];
        if (!materials.contains(material))
            materials[material] = mesh.addMaterial(material == onlyVertexColors
                                                       ? PartMaterial::plain()
                                                       : readGltfMaterial(file, material, pictures, unused));
        part.material = materials[material];
    }
    return mesh;
}

} // namespace lambent
