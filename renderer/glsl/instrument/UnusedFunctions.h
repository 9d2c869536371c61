#pragma once

#include "syntax/Unit.h"

#include <set>

namespace lambent::glsl {

/// The symbols of the function definitions that can never run. It goes by names alone, so it also holds for
/// overloads and for text that the parser has skipped. `added` is code that will be added to the stage.
std::set<Index> findUnusedFunctions(const Unit& unit, const QString& added);

} // namespace lambent::glsl
