#include "passes/FrameRenderer.h"

#include "inputs/SceneInputs.h"
#include "passes/Panes.h"
#include "passes/Recorder.h"
#include "scene/Pose.h"

namespace lambent {

namespace {

void setPane(gl::Inputs& inputs, const Camera& camera, const Pane& pane)
{
    setCamera(inputs, camera, pane.rect.size());
    for (const auto& [name, value] : pane.switches)
        inputs.set(name, value.numbers);
}

/// Only where nothing has been drawn: with several samples, the software renderer's scissor lets a slice reach
/// half a pixel into the one before.
void fillBehind(const Screen& screen, const gl::Program& program, const gl::Inputs& inputs)
{
    glDepthRange(1, 1);
    glDepthFunc(GL_LEQUAL);
    screen.fill(program, inputs);
    glDepthFunc(GL_LESS);
    glDepthRange(0, 1);
}

} // namespace

DrawReport FrameRenderer::draw(const FrameContext& context)
{
    const FramePlan plan = planFrame(context.snapshot.scene, context.build.report);
    // A watch holds a texture as large as the picture.
    std::erase_if(m_loopWatches, [&context](const auto& watch) {
        return std::ranges::count(context.build.report.programs, watch.first, &ProgramReport::name) == 0;
    });
    const auto drawPass = [this](const PassPlan& pass, const FrameContext& ofPass) {
        return prepare(pass, ofPass, [this](ReadyPass& ready) { execute(ready); });
    };
    if (!context.view.isMeasured)
        m_stepper.advance(plan, context, drawPass);
    DrawReport report;
    for (const PassPlan& pass : plan.passes)
        if (pass.into.isEmpty())
            report = drawPass(pass, context);
    report.diagnostics.insert(report.diagnostics.begin(), plan.warnings.begin(), plan.warnings.end());
    report.stepsFrames = !context.view.isMeasured && !plan.targets.empty();
    return report;
}

Trace FrameRenderer::trace(const FrameContext& context, const ProgramBuild* vertex, QPoint pixel)
{
    Trace found;
    const auto flipped = [&](QPoint point) {
        return QPoint(point.x(), context.view.size.height() - 1 - point.y());
    };
    prepare(planFrame(context.snapshot.scene, context.build.report).passes.back(), context,
            [&](ReadyPass& pass) {
                for (const Pane& pane : pass.report.panes) {
                    if (!pane.rect.contains(pixel))
                        continue;
                    setPane(pass.inputs, context.snapshot.scene.camera, pane);
                    if (pass.plan.draw == PassPlan::Draw::Screen)
                        feedWholeView(pass.objects, pass.feeder, pass.inputs);
                    found = m_tracer.trace({pass.build,
                                            vertex,
                                            pass.objects,
                                            pass.inputs,
                                            {flipped(pane.rect.bottomLeft()), pane.rect.size()},
                                            flipped(pixel),
                                            context.slicing});
                }
            });
    return found;
}

Recording FrameRenderer::record(const FrameContext& context)
{
    Recorder recorder;
    const Snapshot& snapshot = context.snapshot;
    prepare(planFrame(snapshot.scene, context.build.report).passes.back(), context, [&](ReadyPass& pass) {
        if (pass.plan.draw == PassPlan::Draw::Screen) {
            feedWholeView(pass.objects, pass.feeder, pass.inputs);
            return recorder.add(pass.inputs, nullptr, {});
        }
        if (snapshot.scene.environment.background)
            m_environment.feed(*m_programs.internal("backdrop.frag").program, {}, snapshot, pass.inputs,
                               pass.slicer.pacer());
        forEachPart(pass.objects, pass.inputs,
                    [&](const Object& object, const Part& part) { recorder.add(pass.inputs, &object, part); });
    });
    return recorder.take();
}

DrawReport FrameRenderer::prepare(const PassPlan& pass, const FrameContext& context,
                                  const std::function<void(ReadyPass&)>& use)
{
    const Snapshot& snapshot = context.snapshot;
    const Scene& scene = snapshot.scene;
    const View& view = context.view;
    const ProgramBuild& build = context.build.programs[pass.program];
    const glsl::ProgramSource& source = *build.report.source;
    std::vector<Object> objects = placeObjects(snapshot, view.time, source.reads, m_meshes, m_textures);
    // To a shader that reads no lightmap, a static light is like any other.
    const glsl::Reads reads = source.readsWith(pass.values.uniforms);
    const bool baked = reads.has("lambentLightmap");
    const std::vector<Light> lights = lightsAt(scene, view.time, !baked);
    const Bounds bounds = boundsOf(objects);

    LoopWatch& loops = m_loopWatches.try_emplace(build.report.name, m_programs).first->second;
    Pacer pacer(context.slicing, context.pace, !readsPrimitiveNumber(source));
    Slicer slicer(pacer, loops, source, scene.loopBudget);
    Feeder feeder(build.report, {snapshot, view, m_textures, pass.values, targetsReadBy(pass, context.history)},
                  lights, bounds);
    // Only the picture is ever split into panes.
    const std::vector<Pane> panes =
        panesOf(pass.into.isEmpty() ? scene.display : Display(), source.reads, view.size);
    ReadyPass ready{pass, build, context, slicer, feeder, objects, feeder.sceneInputs(), {bounds, panes}};
    if (baked)
        merge(ready.report.diagnostics, m_bake.apply(scene, objects, pacer));
    for (Object& object : objects)
        object.feeder = &feeder;
    merge(ready.report.diagnostics,
          m_environment.feed(*build.program, source.inputs, snapshot, ready.inputs, pacer));
    m_shadows.setNoShadows(ready.inputs);

    // An endless loop in an earlier stage must be found before even a shadow is drawn with that stage.
    for (const Pane& pane : panes) {
        gl::Inputs ofPane = ready.inputs;
        setPane(ofPane, scene.camera, pane);
        loops.checkEarlierStages(build, objects, ofPane, scene.loopBudget, pacer);
    }
    if (pass.draw == PassPlan::Draw::Objects)
        castShadows(ready, reads, lights);
    use(ready);
    return ready.report;
}

QHash<QString, gl::Sampling> FrameRenderer::targetsReadBy(const PassPlan& pass, const TargetHistory& history)
{
    QHash<QString, gl::Sampling> samplings;
    for (const auto& [sampler, read] : pass.reads) {
        const auto target = history.targets.find(read.target);
        samplings[sampler] =
            target == history.targets.end()
                ? gl::Sampling{m_textures.black()}
                : m_textures.drawn(read.isLastFrame ? target->second.before : target->second.now, read.wrap,
                                   read.filter);
    }
    return samplings;
}

void FrameRenderer::castShadows(ReadyPass& pass, const glsl::Reads& reads, std::span<const Light> lights)
{
    const glsl::Input* reader = pass.feeder.shadowReader();
    const bool forLibrary = reads.has("lambentShadowMaps") && std::ranges::any_of(lights, &Light::shadow);
    if (!reader && !forLibrary)
        return;
    const SharedProgram silhouette = reads.discards ? nullptr : m_programs.silhouetteOf(pass.build);
    const bool slow = !silhouette && pass.build.report.source->stages[Stage::Fragment]->mayBeSlow();
    const ShadowPass::Caster caster{silhouette ? silhouette : m_programs.cutOutOf(pass.build),
                                    pass.slicer.pacer(), slow ? &pass.slicer : nullptr};
    if (forLibrary)
        m_shadows.update(caster, pass.objects, lights, pass.inputs);
    if (reader) {
        gl::Inputs fromLight = pass.inputs;
        setViewpoint(fromLight, pass.feeder.lightView(), pass.feeder.lightProjection());
        pass.feeder.setShadowMap(
            m_shadows.drawPlainMap(caster, pass.objects, fromLight, reader->type.name.endsWith("Shadow")));
    }
}

void FrameRenderer::execute(ReadyPass& pass)
{
    const Snapshot& snapshot = pass.context.snapshot;
    const Scene& scene = snapshot.scene;
    const View& view = pass.context.view;
    Pacer& pacer = pass.slicer.pacer();
    if (scene.environment.background && pass.plan.draw == PassPlan::Draw::Objects) {
        pass.backdrop =
            m_programs.internal(scene.environment.blur > 0 ? "blurred-backdrop.frag" : "backdrop.frag").program;
        pass.inputs.set("backdropBlur", scene.environment.blur);
        merge(pass.report.diagnostics, m_environment.feed(*pass.backdrop, {}, snapshot, pass.inputs, pacer));
    }
    const int middle = view.coarseness / 2;
    pass.inputs.set(glsl::pixelGridUniform, glm::vec3(middle, middle + view.firstRow, view.coarseness - 1));

    const TargetHistory::Target* target =
        pass.plan.into.isEmpty() ? nullptr : &pass.context.history.targets.at(pass.plan.into);
    const gl::SharedTexture depth = target ? nullptr : choosePicture(view);
    const gl::Texture& color = target ? *target->now : *m_picture;
    const auto clear = [&] {
        if (!target) {
            m_framebuffer.target(&color, depth.get());
            glClearColor(scene.display.background.r, scene.display.background.g, scene.display.background.b, 1);
            glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        } else if (pass.build.report.source->reads.discards) {
            m_framebuffer.copy(*target->before, color); // Such a pixel keeps what it had in the frame before.
        }
    };
    const auto drawPanes = [&](gl::Inputs& inputs) {
        m_framebuffer.target(&color, depth.get());
        for (const Pane& pane : pass.report.panes)
            drawPane(pass, pane, inputs);
    };
    pacer.pace().cost = pass.slicer.cover({color.layout(), clear, drawPanes, view.isJudgedLater}, pass.inputs);
}

void FrameRenderer::drawPane(const ReadyPass& pass, const Pane& pane, gl::Inputs& inputs)
{
    const Scene& scene = pass.context.snapshot.scene;
    const View& view = pass.context.view;
    const gl::Program& program = *pass.build.program;
    Pacer& pacer = pass.slicer.pacer();
    glViewport(view.coarsened(pane.rect.x()),
               view.coarsened(view.size.height() - 1 - pane.rect.bottom()) - view.firstRow,
               view.coarsened(pane.rect.width()), view.coarsened(pane.rect.height()));
    setPane(inputs, scene.camera, pane);
    const gl::Enabled depthTest(GL_DEPTH_TEST, pass.plan.state.depthTest);
    if (pass.plan.draw == PassPlan::Draw::Screen) {
        feedWholeView(pass.objects, pass.feeder, inputs);
        const auto listening = pass.slicer.listen(m_framebuffer);
        pacer.drawTriangles(1, [&](size_t, size_t) {
            m_screen.fill(program, inputs);
            return true;
        });
        return;
    }
    {
        const auto listening = pass.slicer.listen(m_framebuffer);
        const gl::Enabled behindWires(GL_POLYGON_OFFSET_FILL, scene.display.wireframe);
        glPolygonOffset(1, 2);
        drawObjects(program, pass.objects, inputs, pacer);
    }
    if (pass.backdrop)
        fillBehind(m_screen, *pass.backdrop, inputs);
    m_guides.draw(pass.build, scene.display, pass.objects, inputs, pacer);
}

gl::SharedTexture FrameRenderer::choosePicture(const View& view)
{
    const int samples =
        std::min({4, gl::integer(GL_MAX_COLOR_TEXTURE_SAMPLES), gl::integer(GL_MAX_DEPTH_TEXTURE_SAMPLES)});
    gl::TextureLayout layout{.format = static_cast<GLenum>(view.isMeasured ? GL_RGBA32F : GL_RGBA16F),
                             .size = view.drawnSize()};
    if (view.antialiased && samples > 1) {
        layout.target = GL_TEXTURE_2D_MULTISAMPLE;
        layout.layers = samples;
    }
    const auto target = [&] { return m_targets.get(layout, [&] { return gl::Texture(layout); }); };
    m_picture = target();
    layout.format = GL_DEPTH_COMPONENT24;
    return target();
}

} // namespace lambent
