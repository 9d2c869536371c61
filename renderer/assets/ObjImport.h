#pragma once

#include "assets/Assets.h"
#include "assets/ModelFiles.h"

namespace lambent {

/// A part for each material. Missing normals are zero. Adds to `unused` what the file has and Lambent does not
/// draw. Throws Failure.
Mesh readObj(const QString& path, ModelFiles& files, Asset& asset, QStringList& unused,
             const ReadingObserver& observer);

} // namespace lambent
