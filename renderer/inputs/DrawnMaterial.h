#pragma once

#include "assets/Materials.h"
#include "inputs/Textures.h"
#include "linking/ProgramSource.h"

namespace lambent {

/// One material, as one program gets it.
struct DrawnMaterial {
    Material values; ///< A map that the program does not read is in here as its average.
    PartMaps maps;
    bool decodes = false; ///< Color maps are taken from sRGB to linear light.
    gl::Sampling diffuseMap;
    gl::Sampling normalMap;
    gl::Inputs inputs; ///< The library's, and those of the code that applies its opacity.
};

/// `chosen` has the pictures that the user has put on `diffuseMap` and `normalMap`, which go before the
/// material's.
DrawnMaterial drawnMaterialOf(SettledMaterial material, const std::map<MapSlot, gl::Sampling>& chosen,
                              bool decode, const glsl::ProgramSource& program, Textures& textures);

} // namespace lambent
