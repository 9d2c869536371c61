#pragma once

#include "syntax/Unit.h"

namespace lambent::glsl {

/// Turns each subroutine uniform into a dropdown, and its calls into a choice between plain functions. That
/// needs no OpenGL 4, and lets every analysis follow the call. Empty if there are no subroutines.
std::optional<Unit> withoutSubroutines(const Unit& unit);

} // namespace lambent::glsl
