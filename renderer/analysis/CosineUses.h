#pragma once

#include "syntax/Unit.h"

// What a shader's text goes on to do with a dot product.

namespace lambent {

bool isClampedAtOnce(const glsl::Unit& unit, glsl::Index product);

/// Whether its size reaches the result as it is. It does not where only its sign is used, or it projects a
/// vector; nor, if `lengthMayCancel`, where it is scaled by a length.
bool isTakenForCosine(const glsl::Unit& unit, glsl::Index product, bool lengthMayCancel);

} // namespace lambent
