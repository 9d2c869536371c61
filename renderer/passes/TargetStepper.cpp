#include "passes/TargetStepper.h"

namespace lambent {
namespace {

using Quality = TargetHistory::Quality;

/// The most frames that targets may go through to reach one time: ten minutes.
constexpr int frameLimit = 36'000;

bool isDrawnWith(const TargetHistory::Cause& cause, const FrameContext& context, double time)
{
    const Snapshot& snapshot = context.snapshot;
    return cause.time == time && cause.build.runsLike(context.build) && areAlike(cause.scene, snapshot.scene) &&
           cause.assets == snapshot.assets && cause.mouse == context.view.mouse &&
           cause.scrub == snapshot.scrub;
}

void drawFrame(const FramePlan& plan, const FrameContext& context, Quality quality, const RunPass& runPass)
{
    const auto& [build, snapshot, view, slicing, pace, history] = context;
    View step = viewOfTargets(plan, context);
    const bool isSame = history.cause && isDrawnWith(*history.cause, context, step.time);
    if (isSame && history.cause->quality >= quality)
        return;
    const Quality before = isSame ? history.cause->quality : Quality::KeptOnly;
    // What does not depend on the picture is as good for an antialiased one.
    const auto isDone = [&](size_t index) {
        const PassPlan& pass = plan.passes[index];
        return isSame && (before == Quality::Plain || pass.feedsNextFrame) &&
               (quality == Quality::Plain || !pass.followsPicture);
    };
    history.cause.reset();
    std::erase_if(history.versions, [&](const auto& entry) {
        return entry.first.writer >= 0 && (!isSame || !isDone(static_cast<size_t>(entry.first.writer)));
    });
    if (!isSame) {
        history.kept.clear();
        history.diagnostics.clear();
    }
    if (!(step.antialiased = quality == Quality::Antialiased))
        history.sampled = {};
    for (size_t index = 0; index < plan.passes.size() - (plan.isDirect ? 1 : 0); ++index)
        if (!isDone(index) && (quality != Quality::KeptOnly || plan.passes[index].feedsNextFrame))
            runPass(index, {build, snapshot, step, slicing, pace, history});
    history.cause = {build, snapshot.scene, snapshot.assets, view.mouse, snapshot.scrub, step.time, quality};
}

void beginNextFrame(TargetHistory& history)
{
    ++history.frame;
    for (const auto& [name, contents] : history.kept)
        history.versions[{name}] = contents;
    history.cause.reset();
}

/// A sketch lays out its state in its first frames, for the size that it has then. Later it has too much behind
/// it to start again.
bool mustStartOver(const FramePlan& plan, const FrameContext& context, double wanted)
{
    constexpr int youngFrames = 120;
    const TargetHistory& history = context.history;
    const bool gainsTarget = std::ranges::any_of(plan.targets, [&history](const auto& entry) {
        return entry.second.keep && !history.versions.contains({entry.first});
    });
    return wanted < history.frame ||
           ((context.view.size != history.size || gainsTarget) && wanted <= youngFrames);
}

void forgetTargets(TargetHistory& history)
{
    history = {.seconds = std::move(history.seconds), .refinements = std::move(history.refinements)};
}

} // namespace

View viewOfTargets(const FramePlan& plan, const FrameContext& context)
{
    const View& view = context.view;
    View step{
        .size = view.size, .time = view.time, .antialiased = false, .mouse = view.mouse, .start = view.start};
    if (plan.keepsFrames) {
        step.time = std::max(context.history.frame, 0.0) / framesPerSecond;
        step.mouse.isNew &= context.history.frame == context.history.frameOfPress;
    } else if (!plan.isDirect) {
        step.size = {view.coarsened(view.size.width()), view.coarsened(view.size.height())};
    }
    return step;
}

void advanceTargets(const FramePlan& plan, const FrameContext& context, const TargetStore& store,
                    const RunPass& runPass)
{
    const View& view = context.view;
    TargetHistory& history = context.history;
    if (plan.isDirect && plan.passes.size() == 1 && plan.buffers.empty() && !plan.keepsFrames)
        return forgetTargets(history);
    const double wanted = plan.keepsFrames ? frameAt(view.time) : -1;
    if (plan.keepsFrames && mustStartOver(plan, context, wanted))
        forgetTargets(history);
    if (wanted - std::max(history.frame, 0.0) > frameLimit)
        throw Failure(context.build.report.source->file(),
                      "buffers are stepped through every frame, and this time is past the limit of 600 seconds",
                      "limit");
    const QSize size = viewOfTargets(plan, context).size;
    constexpr qint64 bytesOfSamples = 48;
    const bool hasRoom =
        store.checkSize(size) + bytesOfSamples * size.width() * size.height() <= frameMemoryLimit;
    const Quality best = view.antialiased && !plan.isDirect && plan.lastSampledPass >= 0 && hasRoom
                             ? Quality::Antialiased
                             : Quality::Plain;
    if (store.fitKept(size))
        history.cause.reset();
    if (std::exchange(history.presses, view.mouse.presses) != view.mouse.presses)
        history.frameOfPress = wanted;

    const double first = history.frame;
    history.frame = plan.keepsFrames ? std::max(history.frame, 0.0) : -1;
    while (history.frame < wanted) {
        // A frame that has been drawn stays as it was, though the scene may have changed since.
        if (!history.cause) {
            drawFrame(plan, context, Quality::KeptOnly, runPass);
            context.slicing.catchUp((history.frame - first) / (wanted - first));
        }
        beginNextFrame(history);
    }
    drawFrame(plan, context, best, runPass);
    store.dropIdle();
}

} // namespace lambent
