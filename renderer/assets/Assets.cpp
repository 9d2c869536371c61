#include "assets/Assets.h"

#include "assets/Images.h"
#include "assets/ModelImport.h"
#include "scene/ProgramPlaces.h"
#include "scene/SceneDescription.h"

#include <QDir>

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
    return assets;
}

} // namespace lambent
