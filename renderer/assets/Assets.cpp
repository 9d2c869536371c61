#include "assets/Assets.h"

#include "assets/Images.h"
#include "assets/ModelImport.h"
#include "assets/Rig.h"
#include "scene/ProgramPlaces.h"
#include "scene/SceneDescription.h"

#include <QDir>

#include <span>

namespace lambent {
namespace {

Diagnostics findMissingClip(const Model& model, const Mesh& mesh)
{
    QStringList names{noAnimation};
    for (const Rig::Clip& clip : mesh.rig ? mesh.rig->clips : std::span<const Rig::Clip>())
        names << clip.name;
    if (model.animation.isEmpty() || names.contains(model.animation))
        return {};
    return {warning({model.shape.source},
                    QString("the model stands still, since it has no animation \"%1\". The choices are %2")
                        .arg(model.animation, names.join(", ")),
                    "model")};
}

} // namespace

std::map<QString, AssetKind> assetsOf(const Scene& scene)
{
    std::map<QString, AssetKind> assets;
    const auto add = [&assets](const QString& source, AssetKind kind) {
        if (QDir::isAbsolutePath(source))
            assets.emplace(source, kind);
    };
    forEachModel(scene,
                 [&add](const Model& model, const Material&) { add(model.shape.source, AssetKind::Model); });
    for (const QString& source : mapSourcesOf(scene))
        add(source, AssetKind::Image);
    forEachProgram(scene, [&add](const ProgramPlace&, const Program& program) {
        for (const auto& [sampler, texture] : program.textures)
            add(texture.source, AssetKind::Image);
    });
    add(scene.environment.source, AssetKind::Image);
    if (scene.environment.source == sixFaces)
        for (const QString& face : scene.environment.faces)
            add(face, AssetKind::Image);
    return assets;
}

QStringList mapSourcesOf(const Scene& scene)
{
    QStringList all;
    const auto add = [&all](const MapSources& maps) {
        std::ranges::remove_copy(maps.sources, std::back_inserter(all), QString());
    };
    add(scene.floorMaterial.maps);
    forEachModel(scene, [&add](const Model& model, const Material& material) {
        add(material.maps);
        for (const auto& [name, own] : model.materials)
            add(own.material.maps);
    });
    return all;
}

std::shared_ptr<const Rig> rigOf(const Model& model, const Assets& assets)
{
    const std::shared_ptr<const Mesh> mesh = assets.value(model.shape.source).mesh;
    return mesh ? mesh->rig : nullptr;
}

bool playsAnimation(const Scene& scene, const Assets& assets)
{
    bool plays = false;
    forEachModel(scene, [&](const Model& model, const Material&) {
        const std::shared_ptr<const Rig> rig = rigOf(model, assets);
        plays |= rig && rig->clipFor(model.animation);
    });
    return plays;
}

Asset loadAsset(const QString& path, AssetKind kind, const ReadingObserver& observer)
{
    try {
        if (kind == AssetKind::Model)
            return importModel(path, observer);
        observer.parsed(); // A picture's sides are checked before anything is made of that size.
        const QImage image = readImage(path);
        return {.image = image, .files = {path}, .usesAlpha = usesAlpha(image)};
    } catch (const Failure& failure) {
        return {.diagnostics = {failure.diagnostic()}, .files = {path}};
    } catch (const std::bad_alloc&) {
        return {.diagnostics = {error({path},
                                      "reading this file takes more memory than it is allowed: it is damaged, "
                                      "or too large for this computer",
                                      "limit")},
                .files = {path}};
    }
}

Assets loadAssets(const Scene& scene, Diagnostics& diagnostics, const AssetLoader& load)
{
    Assets assets;
    for (const auto& [path, kind] : assetsOf(scene))
        merge(diagnostics, assets.insert(path, load(path, kind))->diagnostics);
    forEachModel(scene, [&](const Model& model, const Material&) {
        if (const std::shared_ptr<const Mesh> mesh = assets.value(model.shape.source).mesh)
            merge(diagnostics, findMissingClip(model, *mesh));
    });
    return assets;
}

} // namespace lambent
