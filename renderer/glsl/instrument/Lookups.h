#pragma once

#include "syntax/Unit.h"

namespace lambent::glsl {

/// Whether the node calls a built-in function that reads a texture or an image.
bool isLookup(const Unit& unit, const Node& node);

/// The uniform that a sampler or image expression stands for. A parameter is followed to its argument, if all
/// calls agree on it. Null if the text does not tell.
const Symbol* uniformBehind(const Unit& unit, const Node& sampler);

} // namespace lambent::glsl
