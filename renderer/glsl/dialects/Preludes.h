#pragma once

#include "base/Dialect.h"
#include "base/Stage.h"
#include "syntax/Unit.h"

namespace lambent::glsl {

/// Defined while the prelude of a vertex shader is read.
inline constexpr auto vertexStageMacro = "VERTEX_STAGE";

/// The files that hold what a stage of that dialect may use without declaring it.
QStringList preludeFiles(Stage stage, Dialect dialect);

/// The unit with those of the dialect's declarations ahead of it that it uses and does not make itself. Empty
/// if there are none.
std::optional<Unit> withPrelude(const Unit& unit, Stage stage, Dialect dialect);

} // namespace lambent::glsl
