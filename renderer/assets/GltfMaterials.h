#pragma once

#include "assets/GltfFile.h"
#include "assets/ModelPictures.h"

namespace lambent {

/// Where a map takes its coordinates from.
struct UvSource {
    int set = 0;
    glm::mat3 transform{1};

    bool operator==(const UvSource&) const = default;
};

struct GltfMaterial {
    PartMaterial material;
    QString name;
};

/// A part has one set of coordinates for all of its maps. It is that of the most visible one.
UvSource coordinatesOf(const GltfFile& file, int material);

/// Adds to `unused` what the material has and Lambent does not draw.
GltfMaterial readGltfMaterial(GltfFile& file, int index, ModelPictures& pictures, QStringList& unused);

} // namespace lambent
