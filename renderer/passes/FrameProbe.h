#pragma once

#include "passes/FrameRenderer.h"
#include "passes/TracePass.h"

namespace lambent {

/// Looks into the passes of a frame that has been drawn, by drawing parts of them again. It changes no target.
/// Renderer has what each function does. They throw Failure and DrawAgain.
class FrameProbe {
public:
    /// Both must outlive this.
    FrameProbe(FrameRenderer& frame, Programs& programs) : m_frame(frame), m_programs(programs) {}

    std::vector<Layer> layersAt(const FramePlan& plan, const FrameContext& context, const Spot& spot);
    Trace trace(const FramePlan& plan, const FrameContext& context, const ProgramBuild* vertex,
                const Spot& spot, const Layer& layer);
    QImage measure(const FramePlan& plan, const FrameContext& context, size_t index, bool addsLayers);
    QImage readTarget(const FramePlan& plan, const FrameContext& context, const TargetVersion& version,
                      QSize largest);
    BufferTable readBuffer(const FramePlan& plan, const FrameContext& context, const QString& block,
                           qint64 firstRow);
    Recording record(const FramePlan& plan, const FrameContext& context);

private:
    /// The layers so far, and the depth that each depth buffer has at the pixel.
    struct Pile {
        QString target;
        std::vector<Layer> layers;
        std::map<QString, float> depths;
    };

    void addLayers(Pile& pile, ReadyPass& pass, const Spot& spot);

    FrameRenderer& m_frame;
    Programs& m_programs;
    PixelHistory m_history;
    TracePass m_tracer;
    gl::Framebuffer m_framebuffer;
    Screen m_screen;
};

/// The whole of a 2D color texture with one sample, as RGBA32FPx4.
QImage readFloats(const gl::Texture& texture);

} // namespace lambent
