#pragma once

#include "inputs/Feeder.h"
#include "passes/BakePass.h"
#include "passes/EnvironmentPass.h"
#include "passes/GuidePass.h"
#include "passes/Renderer.h"
#include "passes/ShadowPass.h"
#include "passes/TargetStepper.h"
#include "passes/TracePass.h"

namespace lambent {

/// Plans a frame and draws its passes in order, the last into a floating-point picture. Before each pass it
/// makes the shadow maps, lightmaps and environment that the pass's program reads.
///
/// Each function throws Failure for an endless loop, or if the driver cannot make a picture of that size.
class FrameRenderer {
public:
    /// `programs` must outlive this.
    explicit FrameRenderer(Programs& programs) : m_programs(programs) {}

    DrawReport draw(const FrameContext& context);
    /// The context's build must have been instrumented, and `vertex` is the same for the vertex stage, if there
    /// is one. `pixel` counts from the top left.
    Trace trace(const FrameContext& context, const ProgramBuild* vertex, QPoint pixel);
    Recording record(const FrameContext& context);

    /// What draw() made. It is multisampled if it was antialiased.
    const gl::SharedTexture& picture() const { return m_picture; }
    /// The loop guard's verdicts for that picture, if its program has a guard.
    const gl::SharedTexture& verdicts() const { return m_loopWatches.at(mainProgramName).verdicts(); }

    int shadowDraws() const { return m_shadows.drawCount(); }
    int bakes() const { return m_bake.bakeCount(); }

private:
    /// One pass, with all that it needs to draw.
    struct ReadyPass {
        const PassPlan& plan;
        const ProgramBuild& build;
        const FrameContext& context;
        Slicer& slicer;
        Feeder& feeder;
        std::span<Object> objects;
        gl::Inputs inputs;
        DrawReport report;
        SharedProgram backdrop;
    };

    /// Gathers the pass's objects and inputs, and calls `use` while they live.
    DrawReport prepare(const PassPlan& pass, const FrameContext& context,
                       const std::function<void(ReadyPass&)>& use);
    QHash<QString, gl::Sampling> targetsReadBy(const PassPlan& pass, const TargetHistory& history);
    void castShadows(ReadyPass& pass, const glsl::Reads& reads, std::span<const Light> lights);
    void execute(ReadyPass& pass);
    void drawPane(const ReadyPass& pass, const Pane& pane, gl::Inputs& inputs);
    /// Sets m_picture, and returns a depth buffer for it.
    gl::SharedTexture choosePicture(const View& view);

    Programs& m_programs;
    Meshes m_meshes;
    Textures m_textures;
    ShadowPass m_shadows;
    BakePass m_bake{m_programs};
    EnvironmentPass m_environment{m_programs, m_textures};
    GuidePass m_guides{m_programs, m_meshes};
    TracePass m_tracer;
    TargetStepper m_stepper;
    std::map<QString, LoopWatch> m_loopWatches; ///< By the name of their program.
    Screen m_screen;
    gl::Framebuffer m_framebuffer;
    RecentCache<gl::TextureLayout, gl::Texture> m_targets{4};
    gl::SharedTexture m_picture;
};

} // namespace lambent
