#pragma once

#include "assets/Assets.h"
#include "glsl/Sources.h"

namespace lambent {

/// Everything that a picture is made from. It shares nothing mutable, so it may go to another thread.
struct Snapshot {
    Scene scene;
    glsl::Sources sources;
    Assets assets;
};

struct View {
    QSize size; ///< In pixels.
    double time = 0;
    bool antialiased = true;
    /// The rows to draw, from the bottom; all of them if `rows` is 0.
    int firstRow = 0;
    int rows = 0;

    /// Only one pixel in this many is drawn, each way. Shaders are not told.
    int coarseness = 1;

    int coarsened(int pixels) const { return (pixels + coarseness - 1) / coarseness; }
    QSize drawnSize() const { return {coarsened(size.width()), coarsened(rows > 0 ? rows : size.height())}; }
};

} // namespace lambent
