#include "passes/SurfacePass.h"

#include "passes/Panes.h"
#include "passes/SceneInputs.h"
#include "scene/Pose.h"

namespace lambent {

namespace {

/// It starts again at each call to the driver.
bool readsPrimitiveNumber(const glsl::ProgramSource& source)
{
    const auto isNumber = [](const glsl::Token& token) { return token.text.startsWith(u"gl_PrimitiveID"); };
    return std::ranges::any_of(source.stages.items, [&](const auto& stage) {
        return stage && std::ranges::any_of(stage->unit.stream.tokens, isNumber);
    });
}

void setPane(gl::Inputs& inputs, const Camera& camera, const Pane& pane)
{
    setCamera(inputs, camera, pane.rect.size());
    for (const auto& [name, value] : pane.switches)
        inputs.set(name, value.numbers);
}

} // namespace

DrawReport SurfacePass::draw(const Build& build, const Snapshot& snapshot, const View& view,
                             const Slicing& slicing, Pace& pace)
{
    const Scene& scene = snapshot.scene;
    const glsl::ProgramSource& source = *build.report.source;
    Pacer pacer(slicing, pace, !readsPrimitiveNumber(source));
    Slicer slicer(pacer, m_loops, source, scene.loopBudget);
    Work work{build, scene, view, slicer,
              placeObjects(snapshot, view.time, source.reads, m_meshes, m_textures)};
    work.report = {.bounds = boundsOf(work.objects), .panes = panesOf(scene.display, source.reads, view.size)};

    gl::Inputs inputs;
    inputs.set("time", view.time);
    inputs.set(glsl::vertexAllowanceUniform, scene.loopBudget);
    inputs.set(glsl::threeUniform, 3);
    setCamera(inputs, scene.camera, view.size);
    setAmbient(inputs, scene.ambient);
    setControls(inputs, build.report.controls, snapshot);
    work.report.diagnostics = m_environment.feed(*build.program, snapshot, inputs, pacer);
    light(work, inputs);

    if (scene.environment.background && !source.coversView()) {
        work.backdrop =
            m_programs.internal(scene.environment.blur > 0 ? "blurred-backdrop.frag" : "backdrop.frag").program;
        inputs.set("backdropBlur", scene.environment.blur);
        merge(work.report.diagnostics, m_environment.feed(*work.backdrop, snapshot, inputs, pacer));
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
    pace.cost = slicer.cover({m_picture, clear, drawPanes}, inputs);
    return work.report;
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
        // It has no objects, but may read the scene's material and maps as the model would.
        forEachPart(std::span(work.objects).first(work.objects.empty() ? 0 : 1), inputs,
                    [](const Object&, const Part&) {});
        m_screen.fill(program, inputs);
        return;
    }
    if (work.backdrop)
        m_screen.fill(*work.backdrop, inputs);
    const gl::Enabled depthTest(GL_DEPTH_TEST);
    {
        const gl::Enabled behindWires(GL_POLYGON_OFFSET_FILL, work.scene.display.wireframe);
        glPolygonOffset(1, 2);
        drawObjects(program, work.objects, inputs, work.slicer.pacer());
    }
    m_guides.draw(work.build, work.scene.display, work.objects, inputs, work.slicer.pacer());
}

void SurfacePass::setControls(gl::Inputs& inputs, const glsl::Controls& controls, const Snapshot& snapshot)
{
    for (const glsl::Control& control : controls) {
        if (control.isSampler())
            inputs.set(control.name, m_textures.forSampler(control.name, snapshot.scene, snapshot.assets));
        else
            inputs.set(control.name, control.valueIn(snapshot.scene.uniforms).value_or(control.initial));
    }
}

void SurfacePass::light(Work& work, gl::Inputs& inputs)
{
    const Scene& scene = work.scene;
    const Build& build = work.build;
    const glsl::ProgramSource& source = *build.report.source;
    Pacer& pacer = work.slicer.pacer();
    // To a shader that reads no lightmap, a static light is like any other.
    const glsl::Reads reads = source.readsWith(scene.uniforms);
    const bool baked = reads.has("lambentLightmap");
    if (baked)
        merge(work.report.diagnostics, m_bake.apply(scene, work.objects, pacer));

    std::vector<Light> lights;
    for (const Light& light : scene.lights)
        if (light.enabled && !(baked && light.isStatic))
            lights.push_back(placedLight(light, scene, work.view.time));
    setLights(inputs, lights);
    m_shadows.setNoShadows(inputs);

    // Before anything is drawn with them.
    for (const Pane& pane : work.report.panes) {
        gl::Inputs ofPane = inputs;
        setPane(ofPane, scene.camera, pane);
        m_loops.inspect(build, work.objects, ofPane, scene.loopBudget, pacer);
    }

    if (!reads.has("lambentShadowMaps") || source.coversView() || std::ranges::none_of(lights, &Light::shadow))
        return;
    const SharedProgram silhouette = reads.discards ? nullptr : m_programs.silhouetteOf(build);
    const bool slow = !silhouette && source.stages[Stage::Fragment]->mayBeSlow();
    m_shadows.update(
        {silhouette ? silhouette : m_programs.cutOutOf(build), pacer, slow ? &work.slicer : nullptr},
        work.objects, lights, inputs);
}

gl::SharedTexture SurfacePass::choosePicture(const View& view)
{
    const int samples =
        std::min({4, gl::integer(GL_MAX_COLOR_TEXTURE_SAMPLES), gl::integer(GL_MAX_DEPTH_TEXTURE_SAMPLES)});
    gl::TextureLayout layout{.size = view.drawnSize()};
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
