#pragma once

#include "syntax/Unit.h"

namespace lambent::glsl {

/// WebGL starts every variable and `out` parameter at zero, and many sketches count on it. Returns the unit
/// with that written out, or nothing if it has no such variable.
std::optional<Unit> withZeroedVariables(const Unit& unit);

} // namespace lambent::glsl
