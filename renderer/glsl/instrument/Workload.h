#pragma once

#include "syntax/Unit.h"

namespace lambent::glsl {

/// What `lightCount` can reach.
inline constexpr int mostLights = 8;

/// More than everyday lighting takes for one light.
inline constexpr double manyOperations = 3000;

/// Of a stage whose calls have been replaced by the functions' bodies, as every driver does.
inline constexpr double inlinedSizeLimit = 4'000'000;

/// What one run of main() can cost, as far as the text tells.
struct Workload {
    /// The most iterations that all of its loops together can make. Infinite unless every one plainly counts up
    /// or down to a constant.
    double iterations = 0;
    /// Roughly, with one light, and one iteration of each loop that does not count.
    double operations = 0;
    double inlinedSize = 0; ///< The operations of main() with every call inlined.
};

Workload findWorkload(const Unit& unit);

} // namespace lambent::glsl
