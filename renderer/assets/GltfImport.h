#pragma once

#include "assets/Assets.h"
#include "assets/ModelFiles.h"
#include "assets/Rig.h"

namespace lambent {

/// Whether readGltf() is the reader for this file.
bool isGltf2(const QString& format, const QByteArray& content);

/// The model at rest, with normals and tangents, and in `rig` what moves it. Adds to `unused` what the file has
/// and Lambent does not draw. Throws Failure.
Mesh readGltf(const QString& path, ModelFiles& files, Asset& asset, Rig& rig, QStringList& unused,
              const ReadingObserver& observer);

} // namespace lambent
