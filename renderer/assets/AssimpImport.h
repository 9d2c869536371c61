#pragma once

#include "assets/Assets.h"
#include "assets/ModelFiles.h"
#include "assets/Rig.h"

namespace Assimp {
class Importer;
}

namespace lambent {

/// Reads the formats that have no library of their own. `files` is the importer's. The rig is filled in if the
/// file has animations. Throws Failure.
Mesh readWithAssimp(Assimp::Importer& importer, const QString& path, ModelFiles& files, Asset& asset, Rig& rig,
                    QStringList& unused, const ReadingObserver& observer);

} // namespace lambent
