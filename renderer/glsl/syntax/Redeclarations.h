#pragma once

#include "syntax/TokenStream.h"

namespace lambent::glsl {

/// Removes each global declaration that came from a second reading of a file, if the same variable, struct or
/// overload has been declared before it. Where the two differ, it adds a warning. `isRepeated` tells which of
/// the tokens came from such a reading.
void dropRedeclarations(TokenStream& stream, const std::vector<bool>& isRepeated);

} // namespace lambent::glsl
