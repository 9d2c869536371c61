#pragma once

#include "pacing/Pacing.h"
#include "passes/Canvas.h"
#include "passes/FrameContext.h"
#include "passes/Panes.h"
#include "passes/Recording.h"
#include "passes/Trace.h"
#include "programs/Build.h"
#include "programs/Snapshot.h"

namespace lambent {

/// What was learned by drawing. A plain value that any thread may keep.
struct DrawReport {
    Bounds bounds; ///< Of the model and props, in world space.
    std::vector<Pane> panes;
    Diagnostics diagnostics;
    bool stepsFrames = false;      ///< It has targets, so each frame follows from the one before.
    std::optional<double> seconds; ///< By the driver's timers; empty if they had no result yet.
};

/// How often the costly things have been done.
struct RendererCounts {
    int analyses = 0; ///< How often a program's text has been preprocessed and bound.
    int compiles = 0;
    int shadowDraws = 0;
    int bakes = 0;
};

/// Turns snapshots into pictures. It keeps caches but no current scene, so calls for different scenes can be
/// mixed. Use it, and what it returns, on one thread, with one OpenGL 3.3 core context current throughout.
/// Building and drawing throw ContextLost, after which it is of no more use.
class Renderer {
public:
    Renderer();
    ~Renderer();

    /// Text that was compiled a short while ago is not compiled again.
    Build build(const Snapshot& snapshot);

    /// Throws Failure for an endless loop, or if the driver refuses.
    DrawReport draw(const FrameContext& context, Canvas& canvas);

    /// Adds the build's diagnostics and its own; a null image if those hold errors.
    QImage render(const Build& built, const Snapshot& snapshot, const View& view, Diagnostics& diagnostics,
                  const Slicing& slicing = {});

    /// Renders one picture of a series, whose targets go on from the picture before.
    QImage render(const Build& built, const Snapshot& snapshot, const View& view, Diagnostics& diagnostics,
                  const Slicing& slicing, TargetHistory& history);

    /// What draw() would give the driver. Throws Failure.
    Recording record(const Build& build, const Snapshot& snapshot, const View& view);

    /// The shader's own output in the last picture, which was not antialiased, as RGBA32FPx4.
    QImage readLinear();

    // For analysis. These throw Failure, and leave the buffers at the frame that `history` has.
    /// See Programs::instrumented().
    Build instrumented(const Build& build, Stage stage, glsl::Instrumentation instrumentation);
    TracedBuild traced(const Build& build, glsl::Tracing tracing);
    /// The shader's own output for one sample of each pixel, as RGBA32FPx4, on glsl::notReached.
    QImage measure(const FrameContext& context);
    /// `pixel` counts from the top left.
    Trace trace(const TracedBuild& build, const Snapshot& snapshot, const View& view, QPoint pixel,
                const Slicing& slicing, TargetHistory& history);

    RendererCounts counts() const;

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace lambent
