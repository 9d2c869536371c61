#include "assets/ModelImport.h"

#include "assets/GltfImport.h"
#include "assets/MeshTools.h"
#include "assets/ModelFiles.h"
#include "assets/ModelHeaders.h"
#include "assets/ModelMaterials.h"
#include "assets/ObjImport.h"
#include "scene/Pose.h"
#include "scene/SceneDescription.h"

#include <QFileInfo>

#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <future>
#include <span>

namespace lambent {
namespace {

constexpr float creaseDegrees = 60;

struct Instance {
    const aiMesh* mesh;
    glm::mat4 transform;
};

std::vector<Instance> instancesOf(const aiScene& scene)
{
    std::vector<Instance> instances;
    std::vector<std::pair<const aiNode*, glm::mat4>> pending{{scene.mRootNode, glm::mat4(1)}};
    while (!pending.empty()) {
        const auto [node, parent] = pending.back();
        pending.pop_back();
        const glm::mat4 transform = parent * glm::transpose(glm::make_mat4(&node->mTransformation.a1));
        for (const unsigned index : std::span(node->mMeshes, node->mNumMeshes))
            instances.push_back({scene.mMeshes[index], transform});
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
            pending.emplace_back(child, transform);
    }
    return instances;
}

glm::vec3 toVector(const aiVector3D& v)
{
    return {v.x, v.y, v.z};
}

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
        const glm::vec3 position =
            mesh.positions.emplace_back(instance.transform * glm::vec4(toVector(source.mVertices[i]), 1));
        requireFinite(position, path);
        mesh.normals.push_back(source.mNormals ? unitOr(forNormals * toVector(source.mNormals[i]), {})
                                               : glm::vec3());
        if (source.HasTextureCoords(0)) {
            const aiVector3D* forLightmap = source.mTextureCoords[source.HasTextureCoords(1) ? 1 : 0];
            setAttribute<glm::vec2>(mesh.texCoords, vertex, toVector(source.mTextureCoords[0][i]), {});
            setAttribute<glm::vec2>(mesh.lightmapCoords, vertex, toVector(forLightmap[i]), {});
        }
        if (source.HasVertexColors(0))
            setAttribute(mesh.colors, vertex, glm::make_vec4(&source.mColors[0][i].r), glm::vec4(1));
    }
}

void appendPart(Mesh& mesh, const Instance& instance, const std::optional<PartMaterial>& material,
                const QString& materialName, const QString& path)
{
    const aiMesh& source = *instance.mesh;
    const size_t firstIndex = mesh.indices.size();
    const auto firstVertex = static_cast<quint32>(mesh.positions.size());
    const bool mirrored = glm::determinant(instance.transform) < 0;
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces))
        if (face.mNumIndices == 3)
            for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2})
                mesh.indices.push_back(firstVertex + face.mIndices[corner]);
    if (mesh.indices.size() == firstIndex)
        return;
    appendVertices(mesh, instance, path);
    // Vertex colors are the part's whole color unless a material tints them.
    const bool painted = source.HasVertexColors(0) && !material;
    mesh.parts.push_back(
        {firstIndex, mesh.indices.size() - firstIndex, painted ? PartMaterial() : material, materialName});
}

/// Returns what it has done to the positions.
glm::mat4 fitToUnitSphere(Mesh& mesh, const QString& path)
{
    const Bounds bounds = boundsOf(mesh);
    const glm::dvec3 center = (glm::dvec3(bounds.low) + glm::dvec3(bounds.high)) / 2.0;
    double radius = 0;
    for (const glm::vec3& position : mesh.positions)
        radius = std::max(radius, glm::distance(glm::dvec3(position), center));
    if (radius == 0)
        throw Failure(path, "all of the model's vertices are at one point", "model");
    for (glm::vec3& position : mesh.positions)
        position = (glm::dvec3(position) - center) / radius;
    return glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / radius)), -center);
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

/// Names what the file holds and Lambent does not draw.
QStringList findUnusedParts(const aiScene& scene)
{
    static constexpr auto maps = std::to_array<std::pair<aiTextureType, const char*>>(
        {{aiTextureType_SPECULAR, "specular map"},
         {aiTextureType_SHININESS, "shininess map"},
         {aiTextureType_EMISSIVE, "emissive map"},
         {aiTextureType_OPACITY, "opacity map"},
         {aiTextureType_DISPLACEMENT, "displacement map"},
         {aiTextureType_LIGHTMAP, "occlusion map"},
         {aiTextureType_AMBIENT_OCCLUSION, "occlusion map"},
         {aiTextureType_METALNESS, "metallic map"},
         {aiTextureType_DIFFUSE_ROUGHNESS, "roughness map"}});
    QStringList unused;
    for (const auto& [type, name] : maps)
        for (const aiMaterial* material : std::span(scene.mMaterials, scene.mNumMaterials))
            if (material->GetTextureCount(type) > 0 && !unused.contains(name))
                unused << name;
    if (scene.HasAnimations())
        unused << "animations";
    return unused;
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

/// `files` is the importer's.
Mesh readWithAssimp(Assimp::Importer& importer, const QString& path, ModelFiles& files, Asset& asset,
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
                      "the model is damaged or cut off: " + QString(importer.GetErrorString()).simplified(),
                      "model");
    observer.parsed();
    observer.progressed(0.6);
    asset.files = files.opened();
    const auto materials = readMaterials(*scene, path, asset);
    asset.files << files.missing();
    if (!files.missing().isEmpty())
        asset.diagnostics.push_back(
            warning({path}, QString("the material file %1 is missing").arg(fileNameOf(files.missing().first())),
                    "missing-material"));
    unused << findUnusedParts(*scene);
    if (format == "fbx")
        setAxes(*scene);

    const std::vector<Instance> instances = instancesOf(*scene);
    size_t faces = 0;
    size_t vertices = 0;
    for (const Instance& instance : instances) {
        faces += instance.mesh->mNumFaces;
        vertices += instance.mesh->mNumVertices;
    }
    requireTriangles(faces, path);
    Mesh mesh{.colorsAreSrgb = format == "ply" || format == "stl"};
    mesh.indices.reserve(3 * faces);
    mesh.positions.reserve(vertices);
    mesh.normals.reserve(vertices);
    for (const Instance& instance : instances) {
        const unsigned index = instance.mesh->mMaterialIndex;
        const QString name = scene->mMaterials[index]->GetName().C_Str();
        appendPart(mesh, instance, materials.at(index),
                   name == AI_DEFAULT_MATERIAL_NAME || (name.isEmpty() && !materials[index]) ? QString()
                   : name.isEmpty() ? QString::number(index)
                                    : name,
                   path);
    }
    if (format == "stl")
        followWinding(mesh);
    return mesh;
}

Mesh readMesh(Assimp::Importer& importer, const QString& path, Asset& asset, Rig& rig,
              const ReadingObserver& observer)
{
    auto ownedFiles = std::make_unique<ModelFiles>(observer.reading);
    ModelFiles& files = *ownedFiles;
    importer.SetIOHandler(ownedFiles.release());

    const QString format = QFileInfo(path).suffix().toLower();
    const bool isEmpty = files.contentOf(path).isEmpty();
    if (!modelSuffixes().contains(format))
        throw Failure(path, "this is not a model format that Lambent reads: " + modelSuffixes().join(", "),
                      "model");
    if (isEmpty)
        throw Failure(path, "the file is empty", "model");
    QStringList unused;
    Mesh mesh = format == "obj" ? readObj(path, files, asset, unused, observer)
                : isGltf2(format, files.contentOf(path))
                    ? readGltf(path, files, asset, rig, unused, observer)
                    : readWithAssimp(importer, path, files, asset, unused, observer);
    if (mesh.indices.empty())
        throw Failure(path, "the model has no triangles", "model");
    if (!unused.isEmpty())
        asset.diagnostics.push_back(
            warning({path}, "the model is drawn without its " + unused.join(", "), "not-imported"));
    return mesh;
}

} // namespace

void requireTriangles(size_t count, const QString& path)
{
    if (count > triangleLimit)
        throw Failure(path, QString("the model has %1 triangles, and the limit is 20 million").arg(count),
                      "limit");
}

void requireFinite(glm::vec3 position, const QString& path)
{
    if (!std::isfinite(position.x + position.y + position.z))
        throw Failure(path, "the model has a vertex whose position is not a finite number", "model");
}

Asset importModel(const QString& path, const ReadingObserver& observer)
{
    Asset asset;
    Rig rig;
    auto importer = std::make_unique<Assimp::Importer>();
    Mesh mesh = readMesh(*importer, path, asset, rig, observer);
    // Each face is an allocation of its own, so freeing them is work for another core.
    const auto freeing = std::async([&importer] { importer.reset(); });
    observer.progressed(0.75);
    const auto pad = [&mesh](auto& values, const auto& filler) {
        if (!values.empty())
            values.resize(mesh.positions.size(), filler);
    };
    pad(mesh.texCoords, glm::vec2());
    pad(mesh.lightmapCoords, glm::vec2());
    pad(mesh.colors, glm::vec4(1));

    rig.fit = fitToUnitSphere(mesh, path);
    if (mesh.tangents.empty()) {
        if (std::ranges::find(mesh.normals, glm::vec3(0)) != mesh.normals.end())
            makeMissingNormals(mesh, creaseDegrees);
        else
            weld(mesh);
        observer.progressed(0.95);
        splitMirroredSeams(mesh);
        makeTangents(mesh);
    }
    if (!rig.clips.empty())
        mesh.rig = std::make_shared<const Rig>(std::move(rig));
    asset.mesh = std::make_shared<const Mesh>(std::move(mesh));
    return asset;
}

} // namespace lambent
