#pragma once

#include "passes/Renderer.h"

namespace lambent {

/// Warns of each control that changes only the alpha of the picture while nothing blends, and so seems to do
/// nothing. It finds them by moving the controls. Throws Failure.
Diagnostics findIdleAlpha(Renderer& renderer, const FrameContext& context);

} // namespace lambent
