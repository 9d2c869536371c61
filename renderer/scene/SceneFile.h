#pragma once

#include "base/Diagnostic.h"
#include "base/Files.h"
#include "scene/KeyPlaces.h"
#include "scene/Packing.h"
#include "scene/Scene.h"

namespace lambent {

/// A scene is written as version 1 unless it needs the keys for passes.
inline constexpr int sceneFormatVersion = 2;
inline constexpr auto sceneSuffix = "lambent";
/// The code of the warning about a key that is given twice. Saving the scene would erase the one that is not
/// used.
inline constexpr auto duplicateKeyCode = "duplicate-key";
inline constexpr qint64 sceneSizeLimit = 512 * megabyte;

/// Reads a scene whose relative paths start at `folder`; messages name `file`. Throws Failure.
Scene sceneFromJson(const QJsonObject& json, const QString& folder, const QString& file, Diagnostics& warnings);

struct StoredScene {
    Scene scene;
    Unpacked unpacked;
    KeyLocations keys;
};

// These throw Failure. Only the first takes a packed scene, whose files it writes into a folder under
// `unpackRoot`.
StoredScene readStoredScene(const QString& path, const QString& unpackRoot, Diagnostics& warnings);
Scene readScene(const QString& path, Diagnostics& warnings);
Scene sceneFromText(const QByteArray& bytes, const QString& path, Diagnostics& warnings);

/// The text of a scene file. Paths are written relative to `folder`, or absolute if that is empty.
QByteArray sceneToText(const Scene& scene, const QString& folder, const PackedFiles& files = {});

/// Writes the files of a packed scene's text, and a plain scene for them, into a folder. Returns its path.
/// Throws Failure.
QString writeUnpacked(const QByteArray& packed, const QString& folder, const QString& stem);

/// One value as compact JSON.
QString jsonText(const QJsonValue& value);

/// The shortest decimal that reads back as the same float.
QString shortestText(float number);
/// The scene as JSON, with absolute paths.
QJsonObject sceneToJson(const Scene& scene);

} // namespace lambent
