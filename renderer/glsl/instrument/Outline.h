#pragma once

#include "syntax/Unit.h"

namespace lambent::glsl {

/// Where the loops and main() are, by their tokens. It rests on brackets alone, so it also holds for text that
/// the driver takes and the parser cannot follow.
struct Outline {
    struct Loop {
        Index keyword = -1;
        Index beforeBody = -1; ///< The `)` of its head, or the `do`.
    };

    std::vector<Loop> loops;
    Index mainName = -1;
    Index mainBegin = -1; ///< The braces of its body.
    Index mainEnd = -1;
};

/// Empty if the brackets do not match, since no driver would take that text.
Outline findOutline(const TokenStream& stream);

} // namespace lambent::glsl
