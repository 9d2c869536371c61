#pragma once

#include "glsl/Token.h"

#include <vector>

namespace lambent::glsl {

/// Removes each global declaration that came from a second reading of a file, if the same variable, struct or
/// overload has been declared before it. `isRepeated` tells which of the tokens came from such a reading.
void dropRedeclarations(std::vector<Token>& tokens, const std::vector<bool>& isRepeated);

/// 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0.
int nestingOf(const Token& token);

} // namespace lambent::glsl
