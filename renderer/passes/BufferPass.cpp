#include "passes/BufferPass.h"

#include "passes/Feeder.h"
#include "passes/Slicer.h"
#include "scene/SceneDescription.h"

namespace lambent {
namespace {

bool readsPreviousFrame(const Build& build, const Scene& scene)
{
    const auto isPrevious = [](const glsl::Input& input) {
        return input.isRead && input.binding.meaning == Meaning::PreviousFrame;
    };
    const auto showsPrevious = [](const auto& entry) { return entry.second.source == drawnTextures().last(); };
    return build.report.source->coversView() && (std::ranges::any_of(build.report.source->inputs, isPrevious) ||
                                                 std::ranges::any_of(scene.textures, showsPrevious));
}

} // namespace

bool BufferPass::advance(const Build& build, const Snapshot& snapshot, const View& view,
                         std::span<const Object> objects, const Slicing& slicing, Feedback& feedback)
{
    Builds builds{};
    std::ranges::transform(build.buffers, builds.begin(), [](const auto& buffer) { return buffer.get(); });
    builds.back() = readsPreviousFrame(build, snapshot.scene) ? &build : nullptr;
    if (builds == Builds{}) {
        feedback = {};
        return false;
    }

    // A sketch lays out its state in its first frames, for the size that it has then. Later it has too much
    // behind it to start again.
    constexpr int youngFrames = 120;
    const double wanted = frameAt(view.time);
    const bool gainsPass = !std::ranges::equal(
        builds, feedback.passes, [](const Build* own, const Feedback::Pass& pass) { return !own || pass.now; });
    if (wanted < feedback.frame || ((view.size != feedback.size || gainsPass) && wanted <= youngFrames))
        feedback = {};

    if (wanted - std::max(feedback.frame, 0.0) > frameLimit)
        throw Failure(build.report.source->paths[Stage::Fragment],
                      "buffers are stepped through every frame, and this time is past the limit of 600 seconds",
                      "limit");
    prepare(builds, view.size, feedback);

    if (std::exchange(feedback.presses, view.mouse.presses) != view.mouse.presses)
        feedback.frameOfPress = wanted;
    const auto& cause = feedback.cause;
    bool drawn =
        cause && (wanted > feedback.frame || (cause->build.runsLike(build) && cause->scene == snapshot.scene &&
                                              cause->assets == snapshot.assets && cause->mouse == view.mouse &&
                                              cause->scrub == snapshot.scrub));
    for (const double first = feedback.frame; !drawn || feedback.frame < wanted; drawn = true) {
        if (drawn || feedback.frame < 0) {
            ++feedback.frame;
            for (Feedback::Pass& pass : feedback.passes)
                std::swap(pass.now, pass.before);
        }
        feedback.cause.reset();
        View step{.size = view.size,
                  .time = feedback.frame / framesPerSecond,
                  .mouse = view.mouse,
                  .start = view.start};
        step.mouse.isNew &= feedback.frame == feedback.frameOfPress;
        for (size_t pass = 0; pass < builds.size(); ++pass)
            if (builds[pass])
                draw(*builds[pass], pass, snapshot, step, objects, slicing, feedback);
        feedback.cause = {build, snapshot.scene, snapshot.assets, view.mouse, snapshot.scrub};
        if (feedback.frame < wanted)
            slicing.catchUp((feedback.frame - first) / (wanted - first));
    }
    return true;
}

void BufferPass::prepare(const Builds& builds, QSize size, Feedback& feedback)
{
    for (size_t i = 0; i < builds.size(); ++i) {
        Feedback::Pass& pass = feedback.passes[i];
        if (!builds[i]) {
            pass = {};
            continue;
        }
        // GLSL Sandbox reads back what the screen showed.
        const bool bytes = builds[i]->report.source->dialect == Dialect::Sandbox;
        const gl::TextureLayout layout{.format = static_cast<GLenum>(bytes ? GL_RGBA8 : GL_RGBA32F),
                                       .size = size};
        for (gl::SharedTexture* picture : {&pass.now, &pass.before}) {
            if (!*picture || (*picture)->layout() != layout) {
                *picture = makePicture(layout, *picture);
                feedback.cause.reset();
            }
        }
    }
    feedback.size = size;
}

gl::SharedTexture BufferPass::makePicture(const gl::TextureLayout& layout, const gl::SharedTexture& old)
{
    gl::SharedTexture picture = gl::makeTexture(layout);
    m_framebuffer.target(picture.get());
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    if (old)
        copy(*old, *picture);
    return picture;
}

void BufferPass::copy(const gl::Texture& from, const gl::Texture& to)
{
    QRect shared({}, to.layout().size.boundedTo(from.layout().size));
    if (glIsEnabled(GL_SCISSOR_TEST)) {
        std::array<GLint, 4> box{};
        glGetIntegerv(GL_SCISSOR_BOX, box.data());
        shared &= QRect(box[0], box[1], box[2], box[3]);
    }
    m_framebuffer.target(&from);
    // Any texture unit will do, since each draw binds its own textures anew.
    to.bind();
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, shared.x(), shared.y(), shared.x(), shared.y(), shared.width(),
                        shared.height());
}

void BufferPass::draw(const Build& build, size_t pass, const Snapshot& snapshot, const View& view,
                      std::span<const Object> objects, const Slicing& slicing, Feedback& feedback)
{
    const glsl::ProgramSource& source = *build.report.source;
    const SharedProgram program = pass == Feedback::image ? m_programs.bufferOf(build) : build.program;
    Refinement& refinement = feedback.passes[pass].refinement;
    refinement.first(build, view.size);
    Pacer pacer(slicing, refinement.pace());

    const Feeder feeder(build.report, {snapshot, view, m_textures, feedback, pass},
                        lightsAt(snapshot.scene, view.time), {});
    gl::Inputs inputs = feeder.sceneInputs();
    m_environment.feed(*program, source.inputs, snapshot, inputs, pacer);
    feedWholeView(objects, feeder, inputs);

    // Alpha is the user's here, so the loops' verdict gets a picture of its own.
    const gl::SharedTexture& picture = feedback.passes[pass].now;
    const bool guarded = source.stages[Stage::Fragment]->isGuarded();
    const gl::SharedTexture verdicts =
        guarded ? m_verdicts.get(view.size, [&] { return gl::Texture({.size = view.size}); }) : picture;
    const auto target = [&] {
        m_framebuffer.target(picture.get());
        if (guarded)
            m_framebuffer.addTarget(glsl::verdictLocation, *verdicts);
    };
    const auto clear = [&] {
        target();
        glClearColor(0, 0, 0, 0);
        if (guarded)
            glClear(GL_COLOR_BUFFER_BIT);
        if (source.reads.discards) // Such a pixel keeps what it had in the frame before.
            copy(*feedback.passes[pass].before, *picture);
    };
    const auto fill = [&](gl::Inputs& all) {
        target();
        m_screen.fill(*program, all);
    };
    refinement.pace().cost =
        Slicer(pacer, m_loops, source, snapshot.scene.loopBudget).cover({verdicts, clear, fill}, inputs);
}

} // namespace lambent
