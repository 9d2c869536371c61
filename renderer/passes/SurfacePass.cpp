#include "passes/SurfacePass.h"

#include "passes/Panes.h"
#include "passes/Recorder.h"
#include "passes/SceneInputs.h"
#include "scene/Pose.h"

namespace lambent {

namespace {

Diagnostics findUnbound(const Build& image, const Scene& scene)
{
    Diagnostics found;
    for (size_t pass = 0; pass <= bufferCount; ++pass) {
        const Build* build = pass < bufferCount ? image.buffers[pass].get() : &image;
        const QString prefix = pass < bufferCount ? bufferKey(pass) + '.' : QString();
        QSet<QString> pictures;
        for (const auto& [sampler, texture] : scene.textures) {
            if (!texture.source.isEmpty() && sampler.startsWith(prefix))
                pictures << sampler.mid(prefix.size());
            if (pass < bufferCount && !build && texture.source == bufferKey(pass))
                found.push_back(warning({image.report.source->paths[Stage::Fragment]},
                                        QString("'%1' reads %2, which the scene does not have, so it is black")
                                            .arg(sampler, texture.source),
                                        "unbound"));
        }
        if (build)
            merge(found, binding::findUnbound(*build->report.source, scene.uniforms, pictures));
    }
    return found;
}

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

DrawReport SurfacePass::draw(const Build& build, const Snapshot& snapshot, const View& view,
                             const Slicing& slicing, Pace& pace, Feedback& feedback)
{
    return prepare(build, snapshot, view, slicing, pace, feedback,
                   [&](Work& work, gl::Inputs& inputs) { paint(work, inputs, snapshot); });
}

Trace SurfacePass::trace(const TracedBuild& build, const Snapshot& snapshot, const View& view, QPoint pixel,
                         const Slicing& slicing, Feedback& feedback)
{
    Trace found;
    Pace pace;
    View measured = view;
    measured.isMeasured = true;
    const auto flipped = [&](QPoint point) { return QPoint(point.x(), view.size.height() - 1 - point.y()); };
    prepare(build.fragment, snapshot, measured, slicing, pace, feedback, [&](Work& work, gl::Inputs& inputs) {
        for (const Pane& pane : work.report.panes) {
            if (!pane.rect.contains(pixel))
                continue;
            setPane(inputs, work.scene.camera, pane);
            if (build.fragment.report.source->coversView())
                feedWholeView(work.objects, work.feeder, inputs);
            found = m_tracer.trace({build,
                                    work.objects,
                                    inputs,
                                    {flipped(pane.rect.bottomLeft()), pane.rect.size()},
                                    flipped(pixel),
                                    slicing});
        }
    });
    return found;
}

Recording SurfacePass::record(const Build& build, const Snapshot& snapshot, const View& view)
{
    Recorder recorder;
    Pace pace;
    Feedback feedback;
    View measured = view;
    measured.isMeasured = true;
    prepare(build, snapshot, measured, {}, pace, feedback, [&](Work& work, gl::Inputs& inputs) {
        if (build.report.source->coversView()) {
            feedWholeView(work.objects, work.feeder, inputs);
            return recorder.add(inputs, nullptr, {});
        }
        if (snapshot.scene.environment.background)
            m_environment.feed(*m_programs.internal("backdrop.frag").program, {}, snapshot, inputs,
                               work.slicer.pacer());
        forEachPart(work.objects, inputs,
                    [&](const Object& object, const Part& part) { recorder.add(inputs, &object, part); });
    });
    return recorder.take();
}

DrawReport SurfacePass::prepare(const Build& build, const Snapshot& snapshot, const View& view,
                                const Slicing& slicing, Pace& pace, Feedback& feedback,
                                const std::function<void(Work&, gl::Inputs&)>& use)
{
    const Scene& scene = snapshot.scene;
    const glsl::ProgramSource& source = *build.report.source;
    std::vector<Object> objects = placeObjects(snapshot, view.time, source.reads, m_meshes, m_textures);
    const bool stepsFrames =
        !view.isMeasured && m_buffers.advance(build, snapshot, view, objects, slicing, feedback);

    // To a shader that reads no lightmap, a static light is like any other.
    const glsl::Reads reads = source.readsWith(scene.uniforms);
    const bool baked = reads.has("lambentLightmap");
    const std::vector<Light> lights = lightsAt(scene, view.time, !baked);
    Pacer pacer(slicing, pace, !readsPrimitiveNumber(source));
    Slicer slicer(pacer, m_loops, source, scene.loopBudget);
    const Bounds bounds = boundsOf(objects);
    Feeder feeder(build.report, {snapshot, view, m_textures, feedback}, lights, bounds);
    Work work{
        build,
        scene,
        view,
        slicer,
        feeder,
        objects,
        {bounds, panesOf(scene.display, source.reads, view.size), findUnbound(build, scene), stepsFrames}};
    if (baked)
        merge(work.report.diagnostics, m_bake.apply(scene, objects, pacer));
    for (Object& object : objects)
        object.feeder = &feeder;

    gl::Inputs inputs = feeder.sceneInputs();
    merge(work.report.diagnostics, m_environment.feed(*build.program, source.inputs, snapshot, inputs, pacer));
    m_shadows.setNoShadows(inputs);
    // Before anything is drawn with them.
    for (const Pane& pane : work.report.panes) {
        gl::Inputs ofPane = inputs;
        setPane(ofPane, scene.camera, pane);
        m_loops.inspect(build, objects, ofPane, scene.loopBudget, pacer);
    }
    if (!source.coversView())
        castShadows(work, reads, lights, inputs);
    use(work, inputs);
    return work.report;
}

void SurfacePass::paint(Work& work, gl::Inputs& inputs, const Snapshot& snapshot)
{
    const Scene& scene = work.scene;
    const View& view = work.view;
    const glsl::ProgramSource& source = *work.build.report.source;
    Pacer& pacer = work.slicer.pacer();
    if (scene.environment.background && !source.coversView()) {
        work.backdrop =
            m_programs.internal(scene.environment.blur > 0 ? "blurred-backdrop.frag" : "backdrop.frag").program;
        inputs.set("backdropBlur", scene.environment.blur);
        merge(work.report.diagnostics, m_environment.feed(*work.backdrop, {}, snapshot, inputs, pacer));
    }

    const int middle = view.coarseness / 2;
    inputs.set(glsl::pixelGridUniform, glm::vec3(middle, middle + view.firstRow, view.coarseness - 1));
    const gl::SharedTexture depth = choosePicture(view);
    const auto clear = [&] {
        m_framebuffer.target(m_picture.get(), depth.get());
        glClearColor(scene.display.background.r, scene.display.background.g, scene.display.background.b, 1);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    };
    const auto drawPanes = [&](gl::Inputs& all) {
        m_framebuffer.target(m_picture.get(), depth.get());
        for (const Pane& pane : work.report.panes)
            drawPane(work, pane, all);
    };
    pacer.pace().cost = work.slicer.cover({m_picture, clear, drawPanes, view.isJudgedLater}, inputs);
}

void SurfacePass::drawPane(const Work& work, const Pane& pane, gl::Inputs& inputs)
{
    const View& view = work.view;
    const gl::Program& program = *work.build.program;
    glViewport(view.coarsened(pane.rect.x()),
               view.coarsened(view.size.height() - 1 - pane.rect.bottom()) - view.firstRow,
               view.coarsened(pane.rect.width()), view.coarsened(pane.rect.height()));
    setPane(inputs, work.scene.camera, pane);
    if (work.build.report.source->coversView()) {
        feedWholeView(work.objects, work.feeder, inputs);
        work.slicer.pacer().drawTriangles(1, [&](size_t, size_t) {
            m_screen.fill(program, inputs);
            return true;
        });
        return;
    }
    const gl::Enabled depthTest(GL_DEPTH_TEST);
    {
        const gl::Enabled behindWires(GL_POLYGON_OFFSET_FILL, work.scene.display.wireframe);
        glPolygonOffset(1, 2);
        drawObjects(program, work.objects, inputs, work.slicer.pacer());
    }
    if (work.backdrop)
        fillBehind(m_screen, *work.backdrop, inputs);
    m_guides.draw(work.build, work.scene.display, work.objects, inputs, work.slicer.pacer());
}

void SurfacePass::castShadows(Work& work, const glsl::Reads& reads, std::span<const Light> lights,
                              gl::Inputs& inputs)
{
    const Build& build = work.build;
    const glsl::Input* reader = work.feeder.shadowReader();
    const bool forLibrary = reads.has("lambentShadowMaps") && std::ranges::any_of(lights, &Light::shadow);
    if (!reader && !forLibrary)
        return;
    const SharedProgram silhouette = reads.discards ? nullptr : m_programs.silhouetteOf(build);
    const bool slow = !silhouette && build.report.source->stages[Stage::Fragment]->mayBeSlow();
    const ShadowPass::Caster caster{silhouette ? silhouette : m_programs.cutOutOf(build), work.slicer.pacer(),
                                    slow ? &work.slicer : nullptr};
    if (forLibrary)
        m_shadows.update(caster, work.objects, lights, inputs);
    if (reader) {
        gl::Inputs fromLight = inputs;
        setViewpoint(fromLight, work.feeder.lightView(), work.feeder.lightProjection());
        work.feeder.setShadowMap(
            m_shadows.drawPlainMap(caster, work.objects, fromLight, reader->type.name.endsWith("Shadow")));
    }
}

gl::SharedTexture SurfacePass::choosePicture(const View& view)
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
