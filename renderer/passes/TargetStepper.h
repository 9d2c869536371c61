#pragma once

#include "passes/FrameContext.h"
#include "passes/TargetStore.h"

// Brings a plan's targets up to the frame that a view shows. If anything is kept from frame to frame, that goes
// through every frame on the way, at 60 a second.

namespace lambent {

/// Runs one pass, by its index, with the view of one step.
using RunPass = std::function<void(size_t, const FrameContext&)>;

/// Runs all passes but the last of a direct plan. A frame that has been reached is drawn again only if the
/// scene or the mouse has changed, and then from the frame before it. Throws Failure.
void advanceTargets(const FramePlan& plan, const FrameContext& context, const TargetStore& store,
                    const RunPass& runPass);

/// The view that those passes have in the history's present frame. A coarse picture is a small one to them,
/// unless something is kept, which must not depend on how quick the machine is.
View viewOfTargets(const FramePlan& plan, const FrameContext& context);

} // namespace lambent
