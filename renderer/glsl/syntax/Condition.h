#pragma once

#include "syntax/Macros.h"

namespace lambent::glsl {

/// The truth of what follows #if or #elif; empty if that is not a whole-number expression.
std::optional<bool> evaluateCondition(std::span<const Token> line, Macros& macros);

} // namespace lambent::glsl
