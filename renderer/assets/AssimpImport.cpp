#include "assets/AssimpImport.h"

#include "assets/AssimpMaterials.h"
#include "assets/AssimpNodes.h"
#include "assets/MeshTools.h"
#include "assets/ModelHeaders.h"
#include "assets/ModelImport.h"
#include "scene/Pose.h"

#include <QFileInfo>

#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <span>

namespace lambent {
namespace {

using Instance = AssimpNodes::Instance;

/// Pads an attribute that only some parts have.
template <class T>
void setAttribute(std::vector<T>& values, size_t vertex, const T& value, const T& filler)
{
    values.resize(vertex, filler);
    values.push_back(std::isfinite(glm::dot(value, value)) ? value : filler);
}

void appendVertices(Mesh& mesh, const Instance& instance, const QString& path)
{
    const aiMesh& source = *instance.mesh;
    const glm::mat3 forNormals = normalMatrix(instance.transform);
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        const size_t vertex = mesh.positions.size();
        const glm::vec3 position = mesh.positions.emplace_back(
            instance.transform * glm::vec4(glm::make_vec3(&source.mVertices[i].x), 1));
        requireFinite(position, path);
        mesh.normals.push_back(source.mNormals ? unitOr(forNormals * glm::make_vec3(&source.mNormals[i].x), {})
                                               : glm::vec3());
        if (source.HasTextureCoords(0)) {
            const aiVector3D* forLightmap = source.mTextureCoords[source.HasTextureCoords(1) ? 1 : 0];
            setAttribute<glm::vec2>(mesh.texCoords, vertex, glm::make_vec2(&source.mTextureCoords[0][i].x), {});
            setAttribute<glm::vec2>(mesh.lightmapCoords, vertex, glm::make_vec2(&forLightmap[i].x), {});
        }
        if (source.HasVertexColors(0))
            setAttribute(mesh.colors, vertex, glm::make_vec4(&source.mColors[0][i].r), glm::vec4(1));
    }
}

void appendPart(Mesh& mesh, Instance& instance, size_t material, const QString& path)
{
    const aiMesh& source = *instance.mesh;
    const size_t firstIndex = mesh.indices.size();
    instance.firstVertex = mesh.positions.size();
    const bool mirrored = glm::determinant(instance.transform) < 0;
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces))
        if (face.mNumIndices == 3)
            for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2})
                mesh.indices.push_back(static_cast<quint32>(instance.firstVertex) + face.mIndices[corner]);
    appendVertices(mesh, instance, path);
    mesh.parts.push_back({firstIndex, mesh.indices.size() - firstIndex, material});
}

class Progress : public Assimp::ProgressHandler {
public:
    explicit Progress(const ReadingObserver& observer) : m_observer(observer) {}

    bool Update(float /*percentage*/) override { return true; }
    void UpdatePostProcess(int /*step*/, int /*steps*/) override {}
    void UpdateFileRead(int step, int steps) override
    {
        const int percent = steps > 0 && step <= steps ? static_cast<int>(50.0 * step / steps) : 0;
        if (percent > m_percent)
            m_observer.progressed((m_percent = percent) / 100.0);
    }

private:
    const ReadingObserver& m_observer;
    int m_percent = 0;
};

/// Returns whether it has any triangles.
bool survey(const aiMesh& mesh, bool isAnimated, QStringList& unused)
{
    const auto faces = std::span(mesh.mFaces, mesh.mNumFaces);
    const auto triangles = std::ranges::count(faces, 3, &aiFace::mNumIndices);
    for (const auto& [has, name] : {std::pair(triangles < std::ssize(faces), "points and lines"),
                                    {mesh.HasVertexColors(1), "second vertex colors"},
                                    {mesh.HasTextureCoords(2), "third texture coordinates"},
                                    {mesh.mNumAnimMeshes > 0 && !isAnimated, "morph targets"}})
        if (has && !unused.contains(name))
            unused << name;
    return triangles > 0;
}

/// An FBX file says which of its axes point right, up and forward. Only newer versions of assimp heed that.
void setAxes(const aiScene& scene)
{
    glm::mat4 axes(0);
    axes[3][3] = 1;
    for (int row = 0; const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        int axis = -1;
        int sign = 1;
        if (!scene.mMetaData || !scene.mMetaData->Get(name, axis) || axis < 0 || axis > 2)
            return;
        scene.mMetaData->Get(name + "Sign", sign);
        axes[row++][axis] = sign < 0 ? -1 : 1; // assimp stores rows.
    }
    if (glm::determinant(axes) != 0)
        std::copy_n(glm::value_ptr(axes), 16, &scene.mRootNode->mTransformation.a1);
}

/// STL says twice which side is outside, and its writers are careless with the normals.
void followWinding(Mesh& mesh)
{
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corners = std::span(mesh.indices).subspan(first, 3);
        const auto edge = [&](size_t to) {
            return glm::dvec3(mesh.positions[corners[to]] - mesh.positions[corners[0]]);
        };
        for (const glm::dvec3 outward = glm::cross(edge(1), edge(2)); const quint32 corner : corners)
            if (glm::dot(glm::dvec3(mesh.normals[corner]), outward) < 0)
                mesh.normals[corner] = glm::normalize(outward);
    }
}

Mesh meshOf(std::vector<Instance>& instances, const std::vector<PartMaterial>& materials, const QString& path)
{
    size_t faces = 0;
    size_t vertices = 0;
    for (const Instance& instance : instances) {
        faces += instance.mesh->mNumFaces;
        vertices += instance.mesh->mNumVertices;
    }
    requireTriangles(faces, path);
    Mesh mesh;
    mesh.indices.reserve(3 * faces);
    mesh.positions.reserve(vertices);
    mesh.normals.reserve(vertices);
    std::map<std::pair<unsigned, bool>, size_t> added;
    for (Instance& instance : instances) {
        const PartMaterial& material = materials.at(instance.mesh->mMaterialIndex);
        // Vertex colors are the part's whole color unless a material tints them.
        const bool isPainted = instance.mesh->HasVertexColors(0) && !material.isDefined();
        const auto [entry, isNew] = added.try_emplace({instance.mesh->mMaterialIndex, isPainted});
        if (isNew)
            entry->second = mesh.addMaterial(isPainted ? PartMaterial::plain() : material);
        appendPart(mesh, instance, entry->second, path);
    }
    return mesh;
}

/// Finishes the mesh and leaves it as the rig has it at rest.
Rig rigUp(Mesh& mesh, const AssimpNodes& nodes, const std::vector<Instance>& instances, QStringList& unused,
          const QString& path)
{
    const std::vector<quint32> before = mesh.indices;
    addWhatIsMissing(mesh);
    std::vector<quint32> origins(mesh.positions.size());
    for (size_t corner = 0; corner < before.size(); ++corner)
        origins[mesh.indices[corner]] = before[corner];
    Rig rig = nodes.rigFor(instances, origins, unused);
    if (rig.clips.empty() || !rig.takeVertices(mesh))
        return {};
    for (const glm::vec3& position : mesh.positions)
        requireFinite(position, path);
    return rig;
}

} // namespace

Mesh readWithAssimp(Assimp::Importer& importer, const QString& path, ModelFiles& files, Asset& asset, Rig& rig,
                    QStringList& unused, const ReadingObserver& observer)
{
    const QString format = QFileInfo(path).suffix().toLower();
    checkHeader(files.contentOf(path), format, path);
    importer.SetProgressHandler(std::make_unique<Progress>(observer).release());
    const aiScene* scene =
        importer.ReadFile(path.toStdString(), aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (!scene && QByteArray(importer.GetErrorString()).contains("bad_alloc"))
        throw std::bad_alloc();
    if (!scene || !scene->mRootNode)
        throw Failure(path,
                      "the model could not be read. The library assimp says: " +
                          QString(importer.GetErrorString()).simplified(),
                      "model");
    observer.parsed();
    observer.progressed(0.6);
    asset.files = files.opened();
    const auto materials = readAssimpMaterials(*scene, path, asset, unused);
    asset.files << files.missing();
    if (!files.missing().isEmpty())
        asset.diagnostics.push_back(
            warning({path}, QString("the material file %1 is missing").arg(fileNameOf(files.missing().first())),
                    "missing-material"));
    if (format == "fbx")
        setAxes(*scene);

    const AssimpNodes nodes(*scene);
    std::vector<Instance> instances = nodes.instances();
    std::erase_if(instances,
                  [&](const Instance& one) { return !survey(*one.mesh, scene->HasAnimations(), unused); });
    Mesh mesh = meshOf(instances, materials, path);
    mesh.colorsAreSrgb = format == "ply" || format == "stl";
    if (format == "stl")
        followWinding(mesh);
    if (scene->HasAnimations() && !instances.empty())
        rig = rigUp(mesh, nodes, instances, unused, path);
    nodes.addLightsAndCameras(mesh, unused);
    return mesh;
}

} // namespace lambent
