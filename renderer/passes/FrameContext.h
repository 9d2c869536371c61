#pragma once

#include "pacing/Pacing.h"
#include "passes/TargetHistory.h"

namespace lambent {

/// What to draw, and how. It only refers to its parts, so make one for each call:
///
///     renderer.draw({build, snapshot, view, slicing, pace, history}, canvas);
struct FrameContext {
    /// It must be able to draw, but may have been made from older text than the snapshot's.
    const Build& build;
    const Snapshot& snapshot;
    View view;
    const Slicing& slicing;
    Pace& pace; ///< What this build has taken to draw so far. The draw corrects it.
    TargetHistory& history;
};

} // namespace lambent
