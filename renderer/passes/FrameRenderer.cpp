#include "passes/FrameRenderer.h"

#include "base/Stopwatch.h"
#include "passes/ComputePass.h"

namespace lambent {
namespace {

gl::TextureLayout layoutOfPicture(GLenum format, QSize size, bool antialiased)
{
    const int samples =
        std::min({4, gl::integer(GL_MAX_COLOR_TEXTURE_SAMPLES), gl::integer(GL_MAX_DEPTH_TEXTURE_SAMPLES)});
    return antialiased && samples > 1 ? gl::TextureLayout{GL_TEXTURE_2D_MULTISAMPLE, format, size, samples}
                                      : gl::TextureLayout{.format = format, .size = size};
}

/// Notes what was learned by a pass. The time that its first draws spent compiling goes to the caller's pace.
void finish(ReadyPass& pass, const Stopwatch& stopwatch)
{
    const FrameContext& context = pass.context;
    double compiling = 0;
    for (ReadyDraw& draw : pass.draws) {
        std::optional<double>& own = draw.pacer.pace().compileSeconds;
        // Some of it may have been spent on a picture that was given up.
        const double spent = std::min(own.value_or(0), stopwatch.seconds() - compiling);
        compiling += spent;
        if (&own != &context.pace.compileSeconds && context.pace.compileSeconds)
            *context.pace.compileSeconds += spent;
        if (&own != &context.pace.compileSeconds)
            own.reset();
    }
    if (!context.view.antialiased)
        context.history.seconds[pass.plan.settings.name] = stopwatch.seconds() - compiling;
    if (!pass.draws.empty())
        context.history.bounds = pass.bounds;
}

} // namespace

DrawReport FrameRenderer::draw(const FramePlan& plan, const FrameContext& context)
{
    const View& view = context.view;
    DrawReport report{.diagnostics = plan.diagnostics,
                      .stepsFrames = plan.keepsFrames,
                      .hasEdges = plan.lastSampledPass >= 0};
    m_setup.keepOnly(context.build.report);
    m_picture.reset();
    m_waited = 0;
    advance(plan, context);
    if (plan.keepsFrames) // A coarse picture would be no quicker.
        m_waited = 0;
    if (plan.isDirect) {
        untilWhole([&] { drawPicture(plan, context, report); });
    } else {
        takePicture(plan, context);
        report.panes = panesOf(context.snapshot.scene.display, context.build.report.source->reads, view.size);
    }
    if (!PassSetup::takesCallersPace(plan, plan.passes.back()) && (m_waited > 0 || plan.keepsFrames)) {
        const QSize size = m_picture->layout().size;
        context.pace.cost.mean = context.pace.cost.dense = m_waited / size.width() / size.height();
    }
    report.bounds = context.history.bounds;
    merge(report.diagnostics, context.history.diagnostics);
    return report;
}

void FrameRenderer::advance(const FramePlan& plan, const FrameContext& context)
{
    untilWhole([&] {
        advanceTargets(plan, context, storeOf(plan, context),
                       [&](size_t index, const FrameContext& step) { runPass(plan, index, step); });
    });
}

void FrameRenderer::revisit(const FramePlan& plan, const FrameContext& context)
{
    if (plan.keepsFrames)
        return;
    const Build plain = context.build.plain();
    View view = context.view;
    view.antialiased = false;
    advance(plan, {plain, context.snapshot, view, context.slicing, context.pace, context.history});
}

ReadyPass FrameRenderer::prepareAgain(const FramePlan& plan, size_t index, const FrameContext& context)
{
    FrameContext again = context;
    if (!plan.isDirect || index + 1 < plan.passes.size()) {
        again.view = viewOfTargets(plan, context);
        again.view.coarseness = again.view.size == context.view.size ? context.view.coarseness : 1;
        again.view.uniforms = context.view.uniforms;
    }
    again.view.antialiased = false;
    return m_setup.prepare(plan, plan.passes[index], again);
}

gl::SharedTexture FrameRenderer::scratch(const gl::TextureLayout& layout)
{
    return m_scratch.get(layout, [&layout] { return gl::Texture(layout); });
}

void FrameRenderer::runPass(const FramePlan& plan, size_t index, const FrameContext& context)
{
    const Stopwatch stopwatch;
    const auto writer = static_cast<int>(index);
    ReadyPass pass = m_setup.prepare(plan, plan.passes[index], context);
    if (pass.plan.settings.draw == Draw::Compute) {
        const TargetStore store = storeOf(plan, context);
        ComputePass compute(pass, store);
        for (const auto& [name, contents] : compute.run())
            store.store({name, writer}, contents);
        m_waited += pass.plan.colors.empty()
                        ? 0
                        : stopwatch.seconds() - pass.draws.front().pacer.pace().compileSeconds.value_or(0);
    } else if (context.view.antialiased && writer <= plan.lastSampledPass && pass.plan.writes(sceneColor)) {
        drawIntoSamples(plan, writer, pass);
    } else {
        drawIntoTargets(plan, writer, pass);
    }
    finish(pass, stopwatch);
    merge(context.history.diagnostics, pass.diagnostics);
}

void FrameRenderer::drawIntoTargets(const FramePlan& plan, int index, ReadyPass& pass)
{
    const TargetStore store = storeOf(plan, pass.context);
    const std::vector<TargetVersion> targets = pass.plan.targets();
    std::vector<gl::SharedTexture> textures;
    textures.reserve(targets.size());
    for (const TargetVersion& target : targets)
        textures.push_back(store.takeTexture(target.name));
    const auto fill = [&] {
        for (size_t i = 0; i < targets.size() && !pass.plan.overwritesAll; ++i)
            store.fill(*textures[i], targets[i], pass.context.snapshot.scene.display.background);
    };
    const double waited =
        m_raster.draw(pass, {{textures.begin(), textures.begin() + std::ssize(pass.plan.colors)},
                             pass.plan.depth ? textures.back() : nullptr,
                             fill});
    m_waited += plan.targets.at(targets.front().name).size ? 0 : waited;
    for (size_t i = 0; i < targets.size(); ++i)
        store.store({targets[i].name, index}, {textures[i]});
}

/// All passes up to the last with edges draw into one multisampled picture. What each leaves is averaged into
/// its version, for the passes that read it.
void FrameRenderer::drawIntoSamples(const FramePlan& plan, int index, ReadyPass& pass)
{
    const TargetStore store = storeOf(plan, pass.context);
    gl::SharedTexture& color = pass.context.history.sampled[0];
    gl::SharedTexture& depth = pass.context.history.sampled[1];
    RasterPass::Attachments into;
    if (pass.plan.colors.front().writer == TargetVersion::startOfFrame) {
        if (!color || color->layout().size != pass.pictureSize) {
            color = gl::makeTexture(layoutOfPicture(GL_RGBA16F, pass.pictureSize, true));
            depth = gl::makeTexture(layoutOfPicture(GL_DEPTH24_STENCIL8, pass.pictureSize, true));
        }
        into.fill = [&] {
            m_framebuffer.clear(*color, {pass.context.snapshot.scene.display.background, 1});
            m_framebuffer.clear(*depth);
        };
    }
    into.colors = {color};
    into.depth = depth;
    m_waited += m_raster.draw(pass, into);
    for (const TargetVersion& target : pass.plan.targets()) {
        const gl::SharedTexture texture = store.takeTexture(target.name);
        m_framebuffer.copy(target.name == sceneColor ? *color : *depth, *texture);
        store.store({target.name, index}, {texture});
    }
}

void FrameRenderer::drawPicture(const FramePlan& plan, const FrameContext& context, DrawReport& report)
{
    const Stopwatch stopwatch;
    const View& view = context.view;
    ReadyPass pass = m_setup.prepare(plan, plan.passes.back(), context);
    m_picture = scratch(layoutOfPicture(GL_RGBA16F, view.drawnSize(), view.antialiased));
    const gl::SharedTexture depth =
        scratch(layoutOfPicture(GL_DEPTH24_STENCIL8, view.drawnSize(), view.antialiased));
    const auto fill = [&] {
        const glm::vec3 background = context.snapshot.scene.display.background;
        m_framebuffer.target(m_picture.get(), depth.get());
        glClearColor(background.r, background.g, background.b, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    };
    m_waited += m_raster.draw(pass, {{m_picture}, depth, fill});
    finish(pass, stopwatch);
    report.panes = pass.panes;
    merge(report.diagnostics, pass.diagnostics);
}

void FrameRenderer::takePicture(const FramePlan& plan, const FrameContext& context)
{
    const View& view = context.view;
    const gl::SharedTexture& whole = context.history.versions.at(plan.last(sceneColor)).texture;
    const QSize size(view.coarsened(view.size.width()), view.coarsened(view.size.height()));
    m_picture = whole->layout().size == size ? whole : scratch({.size = size});
    if (m_picture != whole)
        m_framebuffer.stretch(*whole, *m_picture);
}

} // namespace lambent
