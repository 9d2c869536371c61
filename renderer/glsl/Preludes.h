#pragma once

#include "base/Dialect.h"
#include "base/Stage.h"
#include "glsl/Unit.h"

namespace lambent::glsl {

/// The unit with those of the dialect's declarations ahead of it that it uses and does not make itself. Empty
/// if there are none.
std::optional<Unit> withPrelude(const Unit& unit, Stage stage, Dialect dialect);

} // namespace lambent::glsl
