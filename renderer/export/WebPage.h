#pragma once

#include "passes/Renderer.h"

namespace lambent {

/// Throws Failure, naming all that the scene has and a web page cannot show.
void requireSinglePass(const BuildReport& build, const Scene& scene);

/// One HTML file that draws the scene with WebGL 2 and asks for nothing else. Throws Failure, naming all that
/// such a page cannot show.
QByteArray webPageOf(Renderer& renderer, const Build& build, const Snapshot& snapshot, QSize size);

} // namespace lambent
