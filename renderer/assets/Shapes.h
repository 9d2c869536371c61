#pragma once

#include "assets/Mesh.h"

namespace lambent {

/// Makes one of builtInShapes(), centered on the origin. Textures stand upright on it, seen from +z or from
/// above.
Mesh makeShape(const QString& name, int detail);

} // namespace lambent
