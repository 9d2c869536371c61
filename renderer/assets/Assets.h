#pragma once

#include "assets/Mesh.h"
#include "base/Diagnostic.h"

#include <QHash>

#include <functional>
#include <memory>

namespace lambent {

enum class AssetKind { Model, Image };

/// What came of reading one file. Immutable, so copies may go to any thread.
struct Asset {
    std::shared_ptr<const Mesh> mesh;
    QImage image;
    Diagnostics diagnostics;
    /// Every file that was read or looked for: a model's materials and textures too.
    QStringList files;
    bool usesAlpha = false; ///< Some of the picture is not opaque.

    /// Assets are compared by identity, since comparing pixels would take longer than drawing them.
    bool operator==(const Asset& other) const
    {
        return mesh == other.mesh && image.cacheKey() == other.image.cacheKey();
    }
};

/// The key is the file's path. What is built in is not here; the renderer makes it.
using Assets = QHash<QString, Asset>;

/// The model and picture files that the scene names.
std::map<QString, AssetKind> assetsOf(const Scene& scene);

/// What the scene has put on the maps of its materials.
QStringList mapSourcesOf(const Scene& scene);

/// Null unless the model has been read, and has animations.
std::shared_ptr<const Rig> rigOf(const Model& model, const Assets& assets);

/// Whether a model of the scene plays an animation.
bool playsAnimation(const Scene& scene, const Assets& assets);

/// Hears how the reading of an asset goes.
struct ReadingObserver {
    std::function<void(double)> progressed = [](double) {};
    /// This is called with the size of each file, before it is parsed.
    std::function<void(qint64)> reading = [](qint64) {};
    /// What follows is work on data that has been checked.
    std::function<void()> parsed = [] {};
};

/// Reads the file in this process. A file that cannot be used gives an Asset that holds only an error.
Asset loadAsset(const QString& path, AssetKind kind, const ReadingObserver& observer = {});

using AssetLoader = std::function<Asset(const QString&, AssetKind)>;

Assets loadAssets(
    const Scene& scene, Diagnostics& diagnostics,
    const AssetLoader& load = [](const QString& path, AssetKind kind) { return loadAsset(path, kind); });

} // namespace lambent
