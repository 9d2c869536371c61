#pragma once

#include "inputs/View.h"
#include "pacing/Refinement.h"
#include "planning/FramePlan.h"
#include "programs/Snapshot.h"

namespace lambent {

namespace gl {
class StorageBuffer;
class Texture;
} // namespace gl

/// What the targets and storage buffers of a frame's plan hold. The renderer keeps none of this: whoever plays
/// a scene owns a history, on the renderer's thread, and hands it to each draw.
struct TargetHistory {
    /// One of the two.
    struct Contents {
        std::shared_ptr<const gl::Texture> texture;
        std::shared_ptr<const gl::StorageBuffer> buffer;
    };

    enum class Quality {
        KeptOnly, ///< It was only passed through, so only the passes that the next frame needs have run.
        Plain,
        Antialiased,
    };

    /// What the present frame was drawn with.
    struct Cause {
        Build build;
        Scene scene;
        Assets assets;
        Mouse mouse;
        glsl::Scrub scrub;
        double time = 0;
        Quality quality = Quality::Plain;
    };

    /// Those of the present frame. The ones from its start let it be drawn again after an edit.
    std::map<TargetVersion, Contents> versions;
    std::map<QString, Contents> kept; ///< What the present frame hands to the next, by name.
    std::vector<Contents> pool;       ///< All that is allocated. What nothing else holds is used again.
    std::array<std::shared_ptr<const gl::Texture>, 2> sampled; ///< The multisampled picture and its depth.

    QSize size;
    double frame = -1; ///< The number of the present frame.
    /// A click is new in one frame only, though the window may still call it new when it asks for the next.
    int presses = 0;
    double frameOfPress = -1;
    std::optional<Cause> cause; ///< Empty while the frame is half drawn.

    // What was learned by drawing the present frame.
    Bounds bounds;
    Diagnostics diagnostics;
    std::map<QString, double> seconds;         ///< By the name of the pass.
    std::map<QString, Refinement> refinements; ///< One for each program of each pass.
};

} // namespace lambent
