#pragma once

#include "syntax/Token.h"

#include <span>
#include <vector>

namespace lambent::glsl {

/// 1 for an opening bracket of any kind, -1 for a closing one, and otherwise 0.
int nestingOf(const Token& token);

/// What kind of place the end of the preprocessor's output is, as far as brackets and semicolons tell.
struct OutputPosition {
    static constexpr size_t globalScope = 0;

    size_t tokens = 0;
    size_t scope = globalScope; ///< How many tokens there are up to the innermost open bracket.
    bool isBetweenStatements = true;
    int functions = 0;  ///< How many have been defined so far.
    int statements = 0; ///< How many so far do something other than declare.
};

/// Follows the output as it grows, and looks at each token once.
class OutputScanner {
public:
    OutputPosition positionAfter(std::span<const Token> output);

private:
    OutputPosition m_position;
    std::vector<size_t> m_openScopes;
};

} // namespace lambent::glsl
