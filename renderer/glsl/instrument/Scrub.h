#pragma once

#include "base/Diagnostic.h"

namespace lambent::glsl {

/// Numbers in the text that are being dragged. They are fed as uniforms, so that no step needs the compiler.
struct Scrub {
    std::vector<Location> places; ///< Where the numbers' tokens are.
    std::vector<double> values;

    bool operator==(const Scrub&) const = default;
};

/// The uniform that stands for the number at that index of Scrub::places.
inline QString scrubUniform(size_t index)
{
    return QString("lambentScrubbed%1").arg(index);
}

} // namespace lambent::glsl
