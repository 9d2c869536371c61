#pragma once

#include "programs/Build.h"
#include "programs/ScenePrograms.h"

namespace lambent {

/// A texture that a pass draws into, for other passes to read. It is as large as the picture, starts at zero,
/// and keeps its last frame, so the passes that draw into targets run once for every frame of the clock.
struct TargetPlan {
    enum class Format { Rgba32f, Rgba8 };

    QString name;
    Format format = Format::Rgba32f;
};

/// How a sampler reads a target. A target that the plan does not have reads black.
struct TargetRead {
    QString target;
    bool isLastFrame = false; ///< Otherwise an earlier pass has drawn it in this frame.
    Wrap wrap = Wrap::Clamp;
    Filter filter = Filter::Linear;
};

/// The fixed-function state that a pass draws with.
struct RenderState {
    bool depthTest = false;
};

/// One draw, with one program, into one target or into the picture.
struct PassPlan {
    enum class Draw {
        Objects, ///< The model, the props and the floor.
        Screen,  ///< One triangle that covers every pixel.
    };

    size_t program = 0; ///< An index into Build::programs.
    Draw draw = Draw::Objects;
    QString into; ///< The name of a target, or empty for the picture.
    RenderState state;
    ProgramValues values;                ///< Its textures are pictures only.
    std::map<QString, TargetRead> reads; ///< By the sampler's name.
};

/// All that FrameRenderer needs to know about how a scene is drawn.
struct FramePlan {
    std::vector<TargetPlan> targets;
    std::vector<PassPlan> passes; ///< In the order in which they run.
    Diagnostics warnings;         ///< About inputs that nothing feeds.
};

/// Turns a scene into passes. A sketch's buffers, and its wish for the frame before, become passes and targets
/// here. It makes no GL call, and is cheap enough to run for every frame.
FramePlan planFrame(const Scene& scene, const BuildReport& build);

} // namespace lambent
