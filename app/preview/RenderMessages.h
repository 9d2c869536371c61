#pragma once

#include "analysis/SceneFitting.h"
#include "assets/Materials.h"
#include "preview/Questions.h"
#include "programs/ScenePrograms.h"

#include <future>

// The values that pass between the window's thread and the renderer's.

namespace lambent {

struct FrameRequest {
    static constexpr int nothingOpen = -1;
    static constexpr int notYetOpen = -2;

    Snapshot snapshot;
    QSize size;
    double time = 0;
    bool animating = false; ///< Another will follow at once, so antialiasing this one would only delay it.
    int opening = 0;        ///< A new number forgets the last good shader.
    /// The driver sees no new text before this is ready.
    std::shared_future<bool> safeguarded;
    Mouse mouse;
    QDateTime start;
    int bindingRound = 0;
    /// Asks for the lights that suit the shader, in place of a picture.
    std::optional<Arrival> arrival;
    Questions questions;

    View view() const { return {.size = size, .time = time, .mouse = mouse, .start = start}; }

    bool hasSameText(const FrameRequest& other) const
    {
        return opening == other.opening && bindingRound == other.bindingRound &&
               haveSamePrograms(snapshot.scene, other.snapshot.scene) &&
               materialFeaturesOf(snapshot.scene, snapshot.assets) ==
                   materialFeaturesOf(other.snapshot.scene, other.snapshot.assets) &&
               snapshot.sources == other.snapshot.sources &&
               snapshot.scrub.places == other.snapshot.scrub.places;
    }

    bool hasSameView(const FrameRequest& other) const
    {
        return opening == other.opening && size == other.size && time == other.time && mouse == other.mouse &&
               arrival == other.arrival && areAlike(snapshot.scene, other.snapshot.scene) &&
               snapshot.assets == other.snapshot.assets && snapshot.scrub.values == other.snapshot.scrub.values;
    }
};

/// What the last frame took, in seconds.
struct FrameTimes {
    double compile = 0; ///< The last compile of a text that was new to the driver.
    double draw = 0;    ///< The draw without antialiasing, by the driver's timers.
    bool isCoarse = false;
};

struct Frame {
    std::shared_ptr<Canvas> canvas; ///< Null if there is nothing to show.
    Scene scene;
    double time = 0;
    QSize size;
    DrawReport report;
    int coarseness = 1;
    bool hasNewClick = false;
    bool refined = false; ///< No better picture of this view will follow.
    RendererCounts counts;
    FrameTimes times;
};

/// What has come back since it was last asked for.
struct RenderResults {
    int opening = 0;
    std::optional<BuildReport> build;     ///< The newest build, good or not.
    glsl::Sources builtSources;           ///< The texts that `build` was made from.
    std::optional<BuildReport> goodBuild; ///< The newest that gave a program.
    int bindingRound = 0;                 ///< The round that goodBuild and fittedLights were asked for in.
    std::optional<std::vector<Light>> fittedLights;
    std::optional<Frame> frame;
    std::optional<Answers> answers;
    std::shared_ptr<const FrameRequest> drawn; ///< The newest whose own text has given a picture.
    /// Why the newest program gives no picture; none if it does.
    std::optional<Diagnostics> faults;
    bool finished = false; ///< A request has been dealt with, with or without a new frame.
    bool contextLost = false;
};

/// What has been keeping the renderer for a noticeable time.
struct Activity {
    enum class Kind { None, Compiling, Drawing };

    Kind kind = Kind::None;
    int percent = 0; ///< How much of the picture has been drawn.

    bool operator==(const Activity&) const = default;
};

} // namespace lambent
