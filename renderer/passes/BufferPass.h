#pragma once

#include "passes/EnvironmentPass.h"
#include "passes/Feedback.h"
#include "passes/LoopWatch.h"

namespace lambent {

/// Steps a sketch's buffers, at 60 frames a second, up to the frame that a view shows.
class BufferPass {
public:
    /// All must outlive this.
    BufferPass(Programs& programs, Textures& textures, EnvironmentPass& environment, LoopWatch& loops)
        : m_programs(programs), m_textures(textures), m_environment(environment), m_loops(loops)
    {
    }

    /// Returns whether the scene has any feedback. A frame that has been reached is not drawn again unless the
    /// scene or the mouse has changed, and then from the frame before it. Throws Failure.
    bool advance(const Build& build, const Snapshot& snapshot, const View& view,
                 std::span<const Object> objects, const Slicing& slicing, Feedback& feedback);

private:
    /// For each pass, what draws it; null for one that is not kept.
    using Builds = std::array<const Build*, bufferCount + 1>;

    void prepare(const Builds& builds, QSize size, Feedback& feedback);
    /// Cleared, but for what fits of `old`.
    gl::SharedTexture makePicture(const gl::TextureLayout& layout, const gl::SharedTexture& old);
    /// Copies the pixels that both have, within the scissor rectangle if there is one.
    void copy(const gl::Texture& from, const gl::Texture& to);
    void draw(const Build& build, size_t pass, const Snapshot& snapshot, const View& view,
              std::span<const Object> objects, const Slicing& slicing, Feedback& feedback);

    Programs& m_programs;
    Textures& m_textures;
    EnvironmentPass& m_environment;
    LoopWatch& m_loops;
    gl::Framebuffer m_framebuffer;
    Screen m_screen;
    RecentCache<QSize, gl::Texture> m_verdicts{1};
};

} // namespace lambent
