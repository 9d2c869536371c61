#pragma once

#include "gl/Texture.h"
#include "passes/FrameContext.h"
#include "passes/FramePlan.h"

namespace lambent {

/// Brings a plan's targets up to the frame that a view shows, through every frame on the way at 60 a second.
class TargetStepper {
public:
    /// Draws one pass into its target, with the time and the pace of one step.
    using DrawPass = std::function<void(const PassPlan&, const FrameContext&)>;

    /// A frame that has been reached is drawn again only if the scene or the mouse has changed, and then from
    /// the frame before it. Throws Failure.
    void advance(const FramePlan& plan, const FrameContext& context, const DrawPass& drawPass);

private:
    /// Gives each target its two textures. Those of another size keep what fits.
    void allocate(const FramePlan& plan, QSize size, TargetHistory& history);

    gl::Framebuffer m_framebuffer;
};

} // namespace lambent
