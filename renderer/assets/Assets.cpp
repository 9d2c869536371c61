#include "assets/Assets.h"

#include "assets/Images.h"
#include "assets/ModelImport.h"
#include "assets/Rig.h"
#include "scene/ProgramPlaces.h"
#include "scene/SceneDescription.h"

#include <QDir>

#include <span>

namespace lambent {

std::map<QString, AssetKind> assetsOf(const Scene& scene)
{
    std::map<QString, AssetKind> assets;
    const auto add = [&assets](const QString& source, AssetKind kind) {
        if (QDir::isAbsolutePath(source))
            assets.emplace(source, kind);
    };
    add(scene.model.shape.source, AssetKind::Model);
    for (const Prop& prop : scene.props)
        add(prop.model.shape.source, AssetKind::Model);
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

bool playsAnimation(const Scene& scene, const Assets& assets)
{
    const auto plays = [&assets](const Model& model) {
        const std::shared_ptr<const Mesh> mesh = assets.value(model.shape.source).mesh;
        return mesh && mesh->rig && mesh->rig->clipFor(model.animation);
    };
    return plays(scene.model) || std::ranges::any_of(scene.props, plays, &Prop::model);
}

Asset loadAsset(const QString& path, AssetKind kind, const ReadingObserver& observer)
{
    try {
        if (kind == AssetKind::Model)
            return importModel(path, observer);
        observer.parsed(); // A picture's sides are checked before anything is made of that size.
        return {.image = readImage(path), .files = {path}};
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
    const auto checkClip = [&](const Model& model) {
        const std::shared_ptr<const Mesh> mesh = assets.value(model.shape.source).mesh;
        if (!mesh || model.animation.isEmpty() || model.animation == noAnimation ||
            (mesh->rig && mesh->rig->clipFor(model.animation)))
            return;
        QStringList names{noAnimation};
        for (const Rig::Clip& clip : mesh->rig ? mesh->rig->clips : std::span<const Rig::Clip>())
            names << clip.name;
        diagnostics.push_back(
            warning({model.shape.source},
                    QString("the model stands still, since it has no animation \"%1\". The choices are %2")
                        .arg(model.animation, names.join(", ")),
                    "model"));
    };
    checkClip(scene.model);
    for (const Prop& prop : scene.props)
        checkClip(prop.model);
    return assets;
}

} // namespace lambent
