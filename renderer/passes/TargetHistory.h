#pragma once

#include "inputs/View.h"
#include "pacing/Refinement.h"
#include "programs/Snapshot.h"

namespace lambent {

namespace gl {
class Texture;
}

/// What the targets of a frame's plan hold. The renderer keeps none of this: whoever plays a scene owns a
/// history, on the renderer's thread, and hands it to each draw.
struct TargetHistory {
    struct Target {
        std::shared_ptr<const gl::Texture> now;
        /// The frame before. It is also what lets the present frame be drawn again after an edit.
        std::shared_ptr<const gl::Texture> before;
        Refinement refinement;
    };

    /// What the present frame was drawn with.
    struct Cause {
        Build build;
        Scene scene;
        Assets assets;
        Mouse mouse;
        glsl::Scrub scrub;
    };

    std::map<QString, Target> targets; ///< By name.
    QSize size;
    double frame = -1; ///< The number of the present frame.
    /// A click is new in one frame only, though the window may still call it new when it asks for the next.
    int presses = 0;
    double frameOfPress = -1;
    std::optional<Cause> cause; ///< Empty while the frame is half drawn.
};

} // namespace lambent
