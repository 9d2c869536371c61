#pragma once

#include "base/Stage.h"
#include "instrument/AddedCode.h"
#include "instrument/Instrumentation.h"
#include "instrument/Outline.h"
#include "instrument/Rewriter.h"
#include "instrument/Workload.h"
#include "syntax/DriverText.h"

namespace lambent::glsl {

/// A vec3 that places the pixels being drawn in the whole picture: an offset, and how many are skipped
/// between two. gl_FragCoord is so the same in a band or a coarse picture.
inline constexpr auto pixelGridUniform = "lambentPixelGrid";

/// The whole picture's height in pixels, for a gl_FragCoord that counts from the top.
inline constexpr auto pictureHeightUniform = "lambentPictureHeight";

/// Added to gl_InstanceID, so that instances can be drawn a few at a time.
inline constexpr auto firstInstanceUniform = "lambentFirstInstance";

// These three uvec3s let a compute stage's groups run a few at a time, with the numbers that they have among
// all.
inline constexpr auto firstGroupUniform = "lambentFirstGroup";
inline constexpr auto firstInvocationUniform = "lambentFirstInvocation";
inline constexpr auto groupCountUniform = "lambentGroupCount";

/// How far a fixed-function color may go past 0 and 1. Only the lighting checks set it, to see what the clamp
/// hides.
inline constexpr auto colorSlackUniform = "lambentColorSlack";

/// What a stage is compiled for.
enum class Purpose {
    AsWritten, ///< For the compiler's messages, and for Lambent's own shaders.
    Picture,
    CutOut,    ///< A fragment stage that only discards.
    LoopCheck, ///< An earlier stage that only tells whether its loops ended.
};

struct StageSource {
    StageSource(Stage which, Unit parsed);

    Stage stage;
    Stage stageBefore = Stage::Vertex;
    Unit unit;
    Outline outline;
    Workload workload;
    Rewrites renames; ///< Of inputs, to meet the stage before, and of numbers that are being scrubbed.
    QString scrubbed; ///< Declares the uniforms that stand for those numbers.
    /// Defines lambentSupply(), which fills the inputs that the stage before does not. Empty if there are none.
    QString supply;
    AddedCode forMaterials; ///< What applies cut-outs and opacity to a shader that knows nothing of them.
    /// An instrumented vertex shader hands on what it shows as `lambentResult`, and a compute shader puts it
    /// into resultsBlock.
    std::shared_ptr<const Instrumentation> instrumentation;

    /// Whether its loops have to be counted while they run.
    bool isGuarded() const;
    /// Whether it also tells when they were cut short. Instrumented code only stops them.
    bool reportsLoops() const { return isGuarded() && !instrumentation; }
    /// False for everyday lighting, which takes no precautions to draw.
    bool mayBeSlow() const;
    /// An input may have been renamed to meet the stage before, and code that is added must use that name.
    QString driverNameOf(const Symbol& variable) const;
    /// A rewriter that so far has only the renames that make this stage fit the one before.
    Rewriter rewriter(Purpose purpose = Purpose::AsWritten) const;
    DriverText textFor(Purpose purpose) const;
};

} // namespace lambent::glsl
