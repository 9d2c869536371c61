#include "assets/ModelImport.h"

#include "assets/MeshTools.h"
#include "assets/ModelFiles.h"
#include "assets/ModelMaterials.h"
#include "scene/Pose.h"
#include "scene/SceneDescription.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QtEndian>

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
        if (!std::isfinite(position.x + position.y + position.z))
            throw Failure(path, "the model has a vertex whose position is not a finite number", "model");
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

void fitToUnitSphere(Mesh& mesh, const QString& path)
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
}

/// OBJ has no end mark, so only a last line that stops short gives a cut away.
bool endsMidLine(const QByteArray& obj)
{
    const auto lastBreak =
        std::find_if(obj.rbegin(), obj.rend(), [](char c) { return c == '\n' || c == '\r'; });
    const QByteArrayList words = obj.last(lastBreak - obj.rbegin()).simplified().split(' ');
    if (words[0] == "f")
        return words.size() < 4 || words.last().count('/') != words[1].count('/') || words.last().endsWith('/');
    return words[0] == "v" || words[0] == "vn" || words[0] == "vt";
}

/// assimp skips such a vertex, and then blames the faces.
void refuseBareDecimalPoint(const QByteArray& obj, const QString& path)
{
    for (qsizetype at = obj.indexOf(" ."); at >= 0; at = obj.indexOf(" .", at + 1))
        if (obj[obj.lastIndexOf('\n', at) + 1] == 'v')
            throw Failure(path,
                          QString("a number on line %1 begins with its decimal point. Write a 0 before it")
                              .arg(1 + QByteArrayView(obj).first(at).count('\n')),
                          "model");
}

/// How many elements a PLY header announces, of the kinds that match the pattern.
size_t announced(const QByteArray& ply, const QString& kinds)
{
    const QRegularExpression element(QString(R"([\r\n]element\s+%1\s+(\d{1,18}))").arg(kinds));
    const QString header = QString::fromLatin1(ply.left(ply.indexOf("end_header")));
    size_t count = 0;
    for (const QRegularExpressionMatch& match : element.globalMatch(header))
        count += match.captured(1).toULongLong();
    return count;
}

/// Each element takes a line, or at the least a byte. assimp does not mind fewer.
bool isCutOffPly(const QByteArray& ply)
{
    const qsizetype headerEnd = ply.indexOf("end_header");
    if (headerEnd < 0)
        return true;
    const QByteArrayView body = QByteArrayView(ply).sliced(headerEnd).trimmed();
    const bool text = ply.left(headerEnd).contains("format ascii");
    return std::cmp_greater(announced(ply, R"(\w+)"),
                            text ? std::max(body.count('\n'), body.count('\r')) : body.size());
}

/// What can be told without parsing; there may be more.
size_t fewestTriangles(const QString& format, const QByteArray& content)
{
    constexpr qsizetype stlHeader = 84;
    constexpr qsizetype stlTriangle = 50;
    constexpr size_t shortestFace = 8;
    if (format == "obj") // Counting takes a tenth of the reading.
        return std::cmp_less(content.size(), shortestFace * triangleLimit)
                   ? 0
                   : static_cast<size_t>(content.count("\nf "));
    if (format == "ply")
        return announced(content, "face");
    if (format != "stl" || content.size() < stlHeader)
        return 0;
    const auto claimed = qFromLittleEndian<quint32>(content.constData() + stlHeader - sizeof(quint32));
    return content.size() == stlHeader + stlTriangle * claimed ? claimed : 0;
}

void requireTriangles(size_t count, const QString& path)
{
    if (count > triangleLimit)
        throw Failure(path, QString("the model has %1 triangles, and the limit is 20 million").arg(count),
                      "limit");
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

Mesh readMesh(Assimp::Importer& importer, const QString& path, Asset& asset, const ReadingObserver& observer)
{
    importer.SetProgressHandler(std::make_unique<Progress>(observer).release());
    auto ownedFiles = std::make_unique<ModelFiles>(observer.reading);
    ModelFiles& files = *ownedFiles;
    importer.SetIOHandler(ownedFiles.release());

    const QString format = QFileInfo(path).suffix().toLower();
    const QByteArray& content = files.contentOf(path);
    if (!modelSuffixes().contains(format))
        throw Failure(path, "this is not a model format that Lambent reads: " + modelSuffixes().join(", "),
                      "model");
    if (content.isEmpty())
        throw Failure(path, "the file is empty", "model");
    if (format == "obj" && endsMidLine(content))
        throw Failure(path, "the file ends in the middle of a line, so it has been cut off", "model");
    requireTriangles(fewestTriangles(format, content), path);
    if (format == "ply" && isCutOffPly(content))
        throw Failure(path, "the file holds less than its header announces, so it has been cut off", "model");

    const aiScene* scene =
        importer.ReadFile(path.toStdString(), aiProcess_ValidateDataStructure | aiProcess_Triangulate);
    if (!scene && QByteArray(importer.GetErrorString()).contains("bad_alloc"))
        throw std::bad_alloc();
    if (!scene && format == "obj")
        refuseBareDecimalPoint(content, path);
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

    if (const QStringList unused = findUnusedParts(*scene); !unused.isEmpty())
        asset.diagnostics.push_back(
            warning({path}, "the model is drawn without its " + unused.join(", "), "not-imported"));

    const std::vector<Instance> instances = instancesOf(*scene);
    size_t faces = 0;
    size_t vertices = 0;
    for (const Instance& instance : instances) {
        faces += instance.mesh->mNumFaces;
        vertices += instance.mesh->mNumVertices;
    }
    requireTriangles(faces, path);
    Mesh mesh{.colorsAreSrgb = format == "ply" || format == "obj" || format == "stl"};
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
    if (mesh.indices.empty())
        throw Failure(path, "the model has no triangles", "model");
    return mesh;
}

} // namespace

Asset importModel(const QString& path, const ReadingObserver& observer)
{
    Asset asset;
    auto importer = std::make_unique<Assimp::Importer>();
    Mesh mesh = readMesh(*importer, path, asset, observer);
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

    fitToUnitSphere(mesh, path);
    if (std::ranges::find(mesh.normals, glm::vec3(0)) != mesh.normals.end())
        makeMissingNormals(mesh, creaseDegrees);
    else
        weld(mesh);
    observer.progressed(0.95);
    makeTangents(mesh);
    asset.mesh = std::make_shared<const Mesh>(std::move(mesh));
    return asset;
}

} // namespace lambent
