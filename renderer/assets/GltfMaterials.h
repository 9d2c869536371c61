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

/// The coordinates that a part needs for one material.
struct MaterialCoordinates {
    UvSource main;      ///< Those of the most visible map.
    UvSource ofNormals; ///< Tangents follow these.
    /// The set that other maps use, if any does. It takes the place of the lightmap's.
    std::optional<int> otherSet;
};

MaterialCoordinates coordinatesOf(const GltfFile& file, int material);

/// Adds to `unused` what the material has and Lambent does not draw.
PartMaterial readGltfMaterial(GltfFile& file, int index, ModelPictures& pictures, QStringList& unused);

/// From glTF's coordinates, whose v runs down the picture, to a mesh's, and back.
inline constexpr glm::mat3 flipV{1, 0, 0, 0, -1, 0, 0, 1, 1};

} // namespace lambent
