#include "assets/ModelImport.h"

#include "assets/AssimpImport.h"
#include "assets/GltfImport.h"
#include "assets/MeshTools.h"
#include "assets/ObjImport.h"
#include "scene/SceneDescription.h"

#include <QFileInfo>

#include <assimp/Importer.hpp>

#include <future>

namespace lambent {
namespace {

/// The model at rest, unless its first clip shows it elsewhere or at another size.
Sphere sphereToShow(const Mesh& mesh, const Rig& rig)
{
    constexpr int samples = 8;
    const Sphere rest = sphereAround(mesh.positions);
    std::vector<Sphere> poses;
    Mesh posed;
    for (int sample = 0; sample < samples && !rig.clips.empty(); ++sample) {
        rig.pose(posed, rig.clips.data(), rig.clips.front().duration() * sample / samples);
        if (const Sphere own = sphereAround(posed.positions); std::isfinite(own.radius))
            poses.push_back(own);
    }
    if (poses.empty())
        return rest;
    // The first pose counts, unless the model grows out of it.
    const Sphere largest = std::ranges::max(poses, {}, &Sphere::radius);
    const Sphere shown = largest.radius > 3 * poses.front().radius ? largest : poses.front();
    const bool suits = shown.radius > 0.5 * rest.radius &&
                       glm::distance(shown.center, rest.center) + shown.radius < 1.3 * rest.radius;
    return suits || shown.radius == 0 ? rest : shown;
}

/// Materials that differ get names that do, since a scene goes by those.
void nameApart(std::vector<PartMaterial>& materials)
{
    const auto picturesOf = [](const PartMaterial& material) {
        QStringList names;
        for (const auto& [slot, map] : material.maps)
            names << map.name;
        return names;
    };
    QHash<QString, const PartMaterial*> firsts;
    QHash<QString, int> others;
    for (PartMaterial& material : materials) {
        const PartMaterial& first = *(firsts[material.name] = firsts.value(material.name, &material));
        if (!material.name.isEmpty() &&
            (!first.MaterialValues::operator==(material) || picturesOf(first) != picturesOf(material)))
            material.name += QString(" (%1)").arg(++others[material.name] + 1);
    }
}

/// Returns what it has done to the positions.
glm::mat4 fitToUnitSphere(Mesh& mesh, const Sphere& sphere, const QString& path)
{
    const auto [center, radius] = sphere;
    if (radius == 0)
        throw Failure(path, "all of the model's vertices are at one point", "model");
    const auto move = [&sphere](glm::vec3& position) { position = sphere.fit(position); };
    std::ranges::for_each(mesh.positions, move);
    std::ranges::for_each(mesh.cameras, move, &ModelCamera::position);
    for (ModelLight& light : mesh.lights) {
        move(light.position);
        light.range /= static_cast<float>(radius);
        light.intensity /= light.type == LightType::Directional ? 1 : static_cast<float>(radius * radius);
    }
    const auto isBounded = [](glm::vec4 numbers) { return glm::length(numbers) < 1e9F; };
    std::erase_if(mesh.cameras, [&](const ModelCamera& one) { return !isBounded({one.position, one.fov}); });
    std::erase_if(mesh.lights, [&](const ModelLight& one) {
        return !isBounded({one.position, one.range}) ||
               !isBounded({one.color, one.innerAngle + one.outerAngle}) || !std::isfinite(one.intensity);
    });
    return glm::translate(glm::scale(glm::dmat4(1), glm::dvec3(1 / radius)), -center);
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
                    : readWithAssimp(importer, path, files, asset, rig, unused, observer);
    unused.removeDuplicates();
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
    rig.fit = fitToUnitSphere(mesh, sphereToShow(mesh, rig), path);
    nameApart(mesh.materials);
    if (mesh.tangents.empty())
        addWhatIsMissing(mesh);
    observer.progressed(0.95);
    if (!rig.clips.empty())
        mesh.rig = std::make_shared<const Rig>(std::move(rig));
    asset.mesh = std::make_shared<const Mesh>(std::move(mesh));
    return asset;
}

} // namespace lambent
