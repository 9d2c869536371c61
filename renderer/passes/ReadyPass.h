#pragma once

#include "inputs/Feeder.h"
#include "pacing/Slicer.h"
#include "passes/FrameContext.h"
#include "passes/Panes.h"

#include <list>

namespace lambent {

/// One program of a pass, with all that it needs to draw. Its parts refer to each other, so it stays where it
/// is.
struct ReadyDraw {
    ReadyDraw(const DrawPlan& planned, const FrameContext& context, Pace& pace, LoopWatch& watch);
    Q_DISABLE_COPY_MOVE(ReadyDraw)
    ~ReadyDraw() = default;

    const DrawPlan& plan;
    const ProgramBuild& build;
    const glsl::ProgramSource& source;
    Pacer pacer;
    Slicer slicer;
    std::optional<Feeder> feeder;
    std::vector<Object> objects;
    gl::Inputs inputs;
};

/// Objects that are drawn one after another, with one program and one state.
struct Batch {
    ReadyDraw* draw = nullptr;
    std::vector<Object> objects;
    DrawState state;
};

/// One pass, ready to draw.
struct ReadyPass {
    const PassPlan& plan;
    FrameContext context; ///< Its view has the size of the pass's targets.
    QSize pictureSize;
    std::optional<Light> eye; ///< The light that it looks from.
    Bounds bounds;            ///< Of the model and props, in world space.
    std::vector<Pane> panes;
    std::list<ReadyDraw> draws;
    std::vector<Batch> batches; ///< In the order of drawing.
    SharedProgram backdrop;
    gl::Inputs backdropInputs;
    bool showsGuides = false;
    Diagnostics diagnostics;

    /// Sets the viewpoint, the resolution and the pane's switches. `draw` is null for the backdrop.
    void setPane(gl::Inputs& inputs, const Pane& pane, const ReadyDraw* draw) const;
};

/// Sets blending, culling and the depth test for a scope.
class ScopedState {
public:
    ScopedState(const DrawState& state, const glsl::ProgramSource& source);
    ~ScopedState();
    Q_DISABLE_COPY_MOVE(ScopedState)

private:
    gl::Enabled m_blending;
    gl::Enabled m_culling;
    gl::Enabled m_depthTest;
    gl::Enabled m_pointSize;
};

} // namespace lambent
