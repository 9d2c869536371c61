#pragma once

#include "assets/Assets.h"

// How a scene's material, a model's own and the user's changes to that come together.

namespace lambent {

/// A material in which nothing is left open.
struct SettledMaterial {
    Material values; ///< Its alpha mode is set.
    PartMaps maps;   ///< A picture that has not been read is null.
};

/// Gives the picture for a source among a material's maps.
using PictureLookup = std::function<Asset(const QString&)>;

/// `own` is one of the materials of the model's mesh, and `ofScene` is the scene's for that model.
SettledMaterial settle(const PartMaterial& own, const Model& model, const Material& ofScene,
                       const PictureLookup& pictureOf);

/// What shaders need extra code for. Their numbers follow those of the maps, here and in lambent/maps.glsl.
enum class MaterialFeature {
    Placement = mapInfos.size(),
    Clearcoat,
    Sheen,
    Transmission,
    Unlit,
    Coverage, ///< Cut-outs or blending.
};

/// The maps and features that some material of a scene has. Programs are compiled without the others.
struct MaterialFeatures {
    quint32 bits = 0;

    void add(auto feature, bool isPresent = true) { bits |= isPresent ? 1U << static_cast<int>(feature) : 0; }
    bool has(auto feature) const { return (bits & 1U << static_cast<int>(feature)) != 0; }
    bool operator==(const MaterialFeatures&) const = default;
};

MaterialFeatures materialFeaturesOf(const Scene& scene, const Assets& assets);

/// The model as the first version of the file format showed it: still, opaque, two-sided, and with only its
/// diffuse and normal maps.
Asset inFirstVersion(Asset model);

} // namespace lambent
