#pragma once

#include "instrument/Scrub.h"
#include "instrument/StageSource.h"

#include <set>

namespace lambent::glsl {

/// What follows if a number can change while the shader runs.
struct Loosening {
    std::vector<Index> tokens;  ///< More than one if it is in a macro.
    std::set<Index> qualifiers; ///< Each `const` that would have to go.
    bool boundsLoop = false;
};

/// Empty where the number has to be a constant.
std::optional<Loosening> loosen(const Unit& unit, const Location& number);

/// Makes the stage read those numbers from uniforms. False if one has to be a constant.
bool feedAsUniforms(StageSource& stage, std::span<const Location> numbers);

} // namespace lambent::glsl
