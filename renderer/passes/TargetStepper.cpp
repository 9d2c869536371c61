#include "passes/TargetStepper.h"

namespace lambent {
namespace {

/// The most frames that targets may go through to reach one time: ten minutes.
constexpr int frameLimit = 36'000;

bool isDrawnWith(const TargetHistory::Cause& cause, const FrameContext& context)
{
    const Snapshot& snapshot = context.snapshot;
    return cause.build.runsLike(context.build) && cause.scene == snapshot.scene &&
           cause.assets == snapshot.assets && cause.mouse == context.view.mouse &&
           cause.scrub == snapshot.scrub;
}

void drawFrame(const FramePlan& plan, const FrameContext& context, const TargetStepper::DrawPass& drawPass)
{
    const auto& [build, snapshot, view, slicing, pace, history] = context;
    history.cause.reset();
    View step{
        .size = view.size, .time = history.frame / framesPerSecond, .mouse = view.mouse, .start = view.start};
    step.mouse.isNew &= history.frame == history.frameOfPress;
    for (const PassPlan& pass : plan.passes) {
        if (pass.into.isEmpty())
            continue;
        Refinement& refinement = history.targets[pass.into].refinement;
        refinement.first(build.programs[pass.program], view.size);
        drawPass(pass, {build, snapshot, step, slicing, refinement.pace(), history});
    }
    history.cause = {build, snapshot.scene, snapshot.assets, view.mouse, snapshot.scrub};
}

} // namespace

void TargetStepper::advance(const FramePlan& plan, const FrameContext& context, const DrawPass& drawPass)
{
    const View& view = context.view;
    TargetHistory& history = context.history;
    if (plan.targets.empty()) {
        history = {};
        return;
    }
    // A sketch lays out its state in its first frames, for the size that it has then. Later it has too much
    // behind it to start again.
    constexpr int youngFrames = 120;
    const double wanted = frameAt(view.time);
    const bool gainsTarget = std::ranges::any_of(
        plan.targets, [&history](const TargetPlan& target) { return !history.targets.contains(target.name); });
    if (wanted < history.frame || ((view.size != history.size || gainsTarget) && wanted <= youngFrames))
        history = {};
    if (wanted - std::max(history.frame, 0.0) > frameLimit)
        throw Failure(context.build.report.source->paths[Stage::Fragment],
                      "buffers are stepped through every frame, and this time is past the limit of 600 seconds",
                      "limit");
    allocate(plan, view.size, history);
    if (std::exchange(history.presses, view.mouse.presses) != view.mouse.presses)
        history.frameOfPress = wanted;

    bool drawn = history.cause && (wanted > history.frame || isDrawnWith(*history.cause, context));
    for (const double first = history.frame; !drawn || history.frame < wanted; drawn = true) {
        if (drawn || history.frame < 0) {
            ++history.frame;
            for (auto& [name, target] : history.targets)
                std::swap(target.now, target.before);
        }
        drawFrame(plan, context, drawPass);
        if (history.frame < wanted)
            context.slicing.catchUp((history.frame - first) / (wanted - first));
    }
}

void TargetStepper::allocate(const FramePlan& plan, QSize size, TargetHistory& history)
{
    std::erase_if(history.targets, [&plan](const auto& entry) {
        return std::ranges::count(plan.targets, entry.first, &TargetPlan::name) == 0;
    });
    for (const auto& [name, format] : plan.targets) {
        const gl::TextureLayout layout{
            .format = static_cast<GLenum>(format == TargetPlan::Format::Rgba8 ? GL_RGBA8 : GL_RGBA32F),
            .size = size};
        TargetHistory::Target& target = history.targets[name];
        for (gl::SharedTexture* texture : {&target.now, &target.before}) {
            if (*texture && (*texture)->layout() == layout)
                continue;
            const gl::SharedTexture made = gl::makeTexture(layout);
            m_framebuffer.target(made.get());
            glClearColor(0, 0, 0, 0);
            glClear(GL_COLOR_BUFFER_BIT);
            if (*texture)
                m_framebuffer.copy(**texture, *made);
            *texture = made;
            history.cause.reset();
        }
    }
    history.size = size;
}

} // namespace lambent
