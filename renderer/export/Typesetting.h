#pragma once

#include "syntax/DriverText.h"

#include <functional>

namespace lambent {

/// The tokens for which `keeps` holds as text for people, with their lines, indentation and comments. Macros
/// have been expanded, and directives are left out.
QString typeset(const glsl::Unit& unit, const glsl::Rewrites& rewrites,
                const std::function<bool(glsl::Index)>& keeps);

/// Its #extension lines.
QString extensionsOf(const glsl::Unit& unit);

/// The first and last token of a variable's initializer, with its equals sign.
std::pair<glsl::Index, glsl::Index> initializerOf(const glsl::Unit& unit, const glsl::Symbol& variable);

} // namespace lambent
