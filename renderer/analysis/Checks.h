#pragma once

#include "passes/Renderer.h"

namespace lambent {

/// Warnings about mistakes in lighting, found by running the shader in small scenes, and about what other
/// compilers refuse. See docs/checks.md. `build` must have a program.
Diagnostics checkLighting(Renderer& renderer, const Build& build, const Snapshot& snapshot, const View& view,
                          const Slicing& slicing = {});

} // namespace lambent
