#pragma once

#include "passes/PassSetup.h"
#include "passes/RasterPass.h"
#include "passes/Renderer.h"
#include "passes/TargetStepper.h"

namespace lambent {

/// Runs a plan's passes in order, and ends with a floating-point picture.
///
/// Each function throws Failure for an endless loop, or if the driver cannot make a picture of that size.
class FrameRenderer {
public:
    /// `programs` must outlive this.
    explicit FrameRenderer(Programs& programs) : m_setup(programs), m_raster(programs, m_setup.meshes()) {}

    DrawReport draw(const FramePlan& plan, const FrameContext& context);
    /// What draw() made. That of a direct plan has only the view's rows, and is multisampled if it was
    /// antialiased.
    const gl::SharedTexture& picture() const { return m_picture; }

    /// Sees to it that the history has the view's frame, without the picture of a direct plan. A frame that is
    /// stepped through stays as it is.
    void revisit(const FramePlan& plan, const FrameContext& context);
    /// A pass of that frame, with the context's programs, to draw it again in some other way.
    ReadyPass prepareAgain(const FramePlan& plan, size_t index, const FrameContext& context);

    PassSetup& setup() { return m_setup; }
    RasterPass& raster() { return m_raster; }
    TargetStore storeOf(const FramePlan& plan, const FrameContext& context) const
    {
        return {plan, context.build, context.history, m_framebuffer};
    }
    /// One of the last few that were asked for, with whatever it holds.
    gl::SharedTexture scratch(const gl::TextureLayout& layout);

private:
    void advance(const FramePlan& plan, const FrameContext& context);
    void runPass(const FramePlan& plan, size_t index, const FrameContext& context);
    void drawIntoTargets(const FramePlan& plan, int index, ReadyPass& pass);
    void drawIntoSamples(const FramePlan& plan, int index, ReadyPass& pass);
    void drawPicture(const FramePlan& plan, const FrameContext& context, DrawReport& report);
    void takePicture(const FramePlan& plan, const FrameContext& context);

    PassSetup m_setup;
    RasterPass m_raster;
    gl::Framebuffer m_framebuffer;
    RecentCache<gl::TextureLayout, gl::Texture> m_scratch{4};
    gl::SharedTexture m_picture;
    double m_waited = 0; ///< The seconds that the present picture's pixels have taken.
};

/// Calls `draw` until it gets through without DrawAgain.
template <class Draw>
auto untilWhole(const Draw& draw)
{
    while (true) {
        try {
            return draw();
        } catch (const DrawAgain&) {
            continue;
        }
    }
}

} // namespace lambent
