#pragma once

#include "assets/Materials.h"
#include "linking/ProgramSource.h"

namespace lambent {

// The inputs of the code that is added.
inline constexpr auto texCoordAttribute = "lambentMeshCoord";
inline constexpr auto secondCoordAttribute = "lambentMeshSecondCoord";
inline constexpr auto colorAttribute = "lambentMeshColor";
inline constexpr auto coverageSampler = "lambentCoverageMap";
inline constexpr auto coveragePlacementUniform = "lambentCoveragePlacement"; ///< A mat3.
/// A vec4 that picks the channel of that map, times the material's opacity.
inline constexpr auto coverageChannelUniform = "lambentCoverageChannel";
/// A vec3: the least opacity that is drawn, the least that is no longer drawn, and an OpacityUse.
inline constexpr auto coverageUniform = "lambentCoverage";

/// What the added code does with the opacity of a fragment that it keeps.
enum class OpacityUse { Nothing, AsAlpha, FadesTint };

/// Switches on the library's code for the features that the scene's materials have. Where they need it, it adds
/// code that applies their opacity, and that brings the mesh's second coordinates to the library.
void fitToMaterials(glsl::ProgramSource& program, MaterialFeatures features);

} // namespace lambent
