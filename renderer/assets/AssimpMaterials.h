#pragma once

#include "assets/Assets.h"

struct aiScene;

namespace lambent {

/// One for each of the scene's materials. Adds the pictures that it reads to `asset`, and to `unused` the maps
/// that Lambent has no slot for.
std::vector<PartMaterial> readAssimpMaterials(const aiScene& scene, const QString& path, Asset& asset,
                                              QStringList& unused);

} // namespace lambent
