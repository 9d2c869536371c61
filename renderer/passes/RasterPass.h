#pragma once

#include "gl/Screen.h"
#include "passes/GuidePass.h"
#include "passes/ReadyPass.h"

namespace lambent {

/// Draws a pass over the objects or the screen, batch by batch and in slices.
class RasterPass {
public:
    struct Attachments {
        std::vector<gl::SharedTexture> colors;
        gl::SharedTexture depth; ///< A multisampled one needs a stencil of zeros, if anything blends.
        /// Gives them what they hold before the pass, within the scissor rectangle. It is empty if they have
        /// that already, and could not get it back.
        std::function<void()> fill;
    };

    /// Both must outlive this.
    RasterPass(Programs& programs, Meshes& meshes) : m_programs(programs), m_guides(programs, meshes) {}

    /// Returns the seconds that it has waited for the driver. Throws Failure and DrawAgain.
    double draw(ReadyPass& pass, const Attachments& into);

private:
    void drawBatch(const ReadyPass& pass, const Batch& batch, const Attachments& into, gl::Inputs& inputs);
    void drawBackdrop(const ReadyPass& pass, const Attachments& into, bool isBehind) const;

    Programs& m_programs;
    GuidePass m_guides;
    Screen m_screen;
    gl::Framebuffer m_framebuffer;
};

} // namespace lambent
