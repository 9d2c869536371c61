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
    bool stepsFrames = false;      ///< Something is kept, so each frame follows from the one before.
    bool hasEdges = false;         ///< Antialiasing would change the picture.
    std::optional<double> seconds; ///< By the driver's timers; empty if they had no result yet.
};

/// Some rows of a storage buffer.
struct BufferTable {
    static constexpr qint64 pageRows = 128;

    struct Column {
        QString name;
        bool isWhole = false;
        std::vector<std::vector<double>> cells; ///< From `firstRow` on. A member that is no array has one.
    };

    QString block;
    qint64 rows = 0; ///< In the whole buffer.
    qint64 firstRow = 0;
    std::vector<Column> columns;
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

    // For analysis. These throw Failure, and leave what is kept at the frame that the history has. `program` is
    // an index into the build's.
    /// See Programs::instrumented().
    Build instrumented(const Build& build, Stage stage, glsl::Instrumentation instrumentation,
                       size_t program = 0);
    TracedBuild traced(const Build& build, glsl::Tracing tracing, size_t program = 0);
    /// What a pass's instrumented programs, or all if none is, give for one sample of each pixel. It is
    /// RGBA32FPx4, on glsl::notReached, and null if there is no such pass. With `addsLayers` it is on zero, and
    /// fragments that blend are added up.
    QImage measure(const FrameContext& context, const QString& pass = mainName, bool addsLayers = false);
    /// The fragments that show at a spot, the lowest first. A lone one may turn out to miss it when it is
    /// traced.
    std::vector<Layer> layersAt(const FrameContext& context, const Spot& spot);
    /// The layer's program must be the one that has been traced. The context's build is not used.
    Trace trace(const TracedBuild& build, const FrameContext& context, const Spot& spot, const Layer& layer);
    /// Of what the main program draws nearest. `pixel` counts from the top left.
    Trace trace(const TracedBuild& build, const Snapshot& snapshot, const View& view, QPoint pixel,
                const Slicing& slicing, TargetHistory& history);
    /// A target as a pass has left it, as RGBA32FPx4 of at most that size. It is null for the picture of a
    /// direct plan, which is not kept.
    QImage readTarget(const FrameContext& context, const QString& pass, const QString& target, QSize largest);
    /// A page of a storage buffer, as the frame has left it.
    BufferTable readBuffer(const FrameContext& context, const QString& block, qint64 firstRow);

    RendererCounts counts() const;

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace lambent
