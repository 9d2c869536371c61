#pragma once

#include "passes/Refinement.h"
#include "passes/Snapshot.h"

namespace lambent {

namespace gl {
class Texture;
}

/// Frames that buffers may go through to reach one time: ten minutes.
inline constexpr int frameLimit = 36'000;

/// What a scene's buffers have drawn so far. Whoever plays the scene keeps one, on the renderer's thread.
struct Feedback {
    using Picture = std::shared_ptr<const gl::Texture>;

    /// The last pass, after the buffers.
    static constexpr size_t image = bufferCount;

    struct Pass {
        Picture now;
        Picture before; ///< Kept so that the present frame can be drawn again after an edit.
        Refinement refinement;
    };

    /// What `frame` was last drawn with.
    struct Cause {
        Build build;
        Scene scene;
        Assets assets;
        Mouse mouse;
        glsl::Scrub scrub;
    };

    std::array<Pass, bufferCount + 1> passes;
    QSize size;
    double frame = -1;
    /// The window may still call a click new when it asks for the next frame.
    int presses = 0;
    double frameOfPress = -1;
    std::optional<Cause> cause; ///< Empty while it is half drawn.

    /// A pass sees the present frame of those before it, and the last frame of itself and the later ones.
    const Picture& asSeenFrom(size_t reader, size_t pass) const
    {
        return pass < reader ? passes[pass].now : passes[pass].before;
    }
};

} // namespace lambent
