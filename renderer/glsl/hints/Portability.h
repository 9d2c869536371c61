#pragma once

#include "syntax/Unit.h"

namespace lambent::glsl {

/// Warnings about what some drivers take and others refuse, whichever this one does.
Diagnostics findUnportable(const Unit& unit);

/// Warnings about variables that are read before anything was put into them. Some drivers start them at zero.
Diagnostics findUninitialized(const Unit& unit);

} // namespace lambent::glsl
