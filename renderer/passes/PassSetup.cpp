#include "passes/PassSetup.h"

#include "inputs/SceneInputs.h"
#include "passes/Batches.h"
#include "planning/PassChecks.h"

namespace lambent {
namespace {

Pace& paceOf(const PassPlan& pass, const ProgramBuild& build, const FrameContext& context)
{
    Refinement& refinement =
        context.history
            .refinements[pass.settings.name + '/' + build.report.name + (build.original ? "/traced" : "")];
    if (!refinement.knows(build))
        refinement.pace().compileSeconds = 0;
    refinement.first(build, context.view.size);
    return refinement.pace();
}

std::optional<Light> placedLightAt(std::optional<int> index, const FrameContext& context)
{
    const Scene& scene = context.snapshot.scene;
    if (!index || *index >= std::ssize(scene.lights))
        return std::nullopt;
    return placedLight(scene.lights[static_cast<size_t>(*index)], scene, context.view.time);
}

/// To a shader that reads no lightmap, a static light is like any other.
std::vector<Light> lightsFor(const glsl::Reads& reads, const FrameContext& context)
{
    return lightsAt(context.snapshot.scene, context.view.time, !reads.has("lambentLightmap"));
}

Diagnostics findMissingMaterials(const Scene& scene, std::span<const Object> objects)
{
    Diagnostics found;
    for (const Object& object : objects) {
        const auto& named = modelOf(scene, object.index).materials;
        if (object.index == floorIndex || named.empty())
            continue;
        const QStringList names = object.mesh->mesh().materialNames();
        for (const auto& [name, own] : named) {
            if (names.contains(name))
                continue;
            found.push_back(errorAt(
                programNameOf(object.index, name),
                QString("the model has no material named \"%1\", so %2. It has %3")
                    .arg(name,
                         own.program.hasShaders() ? "this program draws nothing" : "these changes do nothing",
                         names.isEmpty() ? "none" : names.mid(0, maxModelMaterials).join(", ")),
                "unused-key"));
            found.back().severity = Severity::Warning;
        }
    }
    return found;
}

/// An animated model would otherwise be measured for every frame.
bool isOnlyPosed(const ReadyDraw& draw, const Snapshot& snapshot)
{
    const auto isRigged = [](const Object& object) { return object.mesh->mesh().rig != nullptr; };
    return std::ranges::any_of(draw.objects, isRigged) &&
           draw.source.lastBeforeFragment().stage == Stage::Vertex &&
           draw.source.paths[Stage::Vertex] == standardVertexShader &&
           glsl::readSource(snapshot.sources, standardVertexShader) ==
               glsl::readSource({}, standardVertexShader);
}

} // namespace

bool PassSetup::takesCallersPace(const FramePlan& plan, const PassPlan& pass)
{
    return plan.isDirect && &pass == &plan.passes.back() && pass.draws.size() == 1 &&
           pass.draws.front().program == 0;
}

void PassSetup::keepOnly(const BuildReport& build)
{
    // A watch holds a texture as large as the picture.
    std::erase_if(m_loopWatches, [&build](const auto& watch) { return !build.indexOf(watch.first); });
}

ReadyPass PassSetup::prepare(const FramePlan& plan, const PassPlan& pass, const FrameContext& context)
{
    const Scene& scene = context.snapshot.scene;
    ReadyPass ready{pass, context, context.view.size, placedLightAt(pass.settings.light, context)};
    const QSize size = ready.context.view.size = plan.sizeOf(pass, context.view.size);
    const bool isSplit =
        (plan.isDirect ? pass.writes(sceneColor) : pass.settings.draw == Draw::Objects) && !ready.eye;
    ready.panes = panesOf(isSplit ? scene.display : Display(), context.build.report.source->reads, size);
    ready.showsGuides = pass.settings.isMain() && pass.writes(sceneColor) && pass.colors.size() == 1;
    addDraws(ready, plan);
    if (!pass.colors.empty() || pass.settings.program.hasShaders())
        castShadows(ready, plan, context);

    gl::Inputs seen;
    ready.setPane(seen, ready.panes.front(), nullptr);
    ready.batches = batchesOf(ready, readBack<glm::mat4>(seen, "viewMatrix"));
    if (pass.drawsBackdrop) {
        Pace pace;
        Pacer pacer(context.slicing, pace);
        ready.backdrop =
            m_programs.internal(scene.environment.blur > 0 ? "blurred-backdrop.frag" : "backdrop.frag").program;
        ready.backdropInputs.set("backdropBlur", scene.environment.blur);
        merge(ready.diagnostics,
              m_environment.feed(*ready.backdrop, {}, context.snapshot, ready.backdropInputs, pacer));
    }
    return ready;
}

void PassSetup::addDraws(ReadyPass& ready, const FramePlan& plan)
{
    const FrameContext& context = ready.context;
    for (const DrawPlan& planned : ready.plan.draws) {
        const ProgramBuild& build = context.build.programs[planned.program];
        LoopWatch& loops = m_loopWatches.try_emplace(build.report.name, m_programs).first->second;
        ReadyDraw& draw = ready.draws.emplace_back(
            planned, context,
            takesCallersPace(plan, ready.plan) ? context.pace : paceOf(ready.plan, build, context), loops);
        feed(draw, ready, plan);
        chooseObjects(draw, ready);
        // An endless loop in an earlier stage must be found before even a shadow is drawn with that stage.
        for (const Pane& pane : ready.panes) {
            gl::Inputs ofPane = draw.inputs;
            ready.setPane(ofPane, pane, &draw);
            loops.checkEarlierStages(build, draw.objects, ofPane, context.snapshot.scene.loopBudget,
                                     draw.pacer);
        }
    }
}

void PassSetup::feed(ReadyDraw& draw, ReadyPass& ready, const FramePlan& plan)
{
    const FrameContext& context = ready.context;
    const Snapshot& snapshot = context.snapshot;
    const glsl::Reads reads = draw.source.readsWith(draw.plan.values.uniforms);
    draw.objects = placeObjects(snapshot, context.view.time, draw.source, m_meshes, m_textures);
    ready.bounds = boundsOf(draw.objects);
    const std::optional<Light> light = placedLightAt(ready.plan.shadowLight, context);
    const auto fromLight =
        light && !ready.bounds.isEmpty()
            ? std::optional(viewpointOf(*light, ready.bounds.center(), ready.bounds.radius()))
            : std::nullopt;
    draw.feeder.emplace(draw.build.report,
                        Feeder::Context{snapshot, context.view, m_textures, draw.plan.values,
                                        targetsReadBy(draw.plan, plan, context.history), fromLight},
                        lightsFor(reads, context), ready.bounds);
    draw.inputs = draw.feeder->sceneInputs();
    for (const auto& [block, version] : draw.plan.buffers)
        if (const auto found = context.history.versions.find(version); found != context.history.versions.end())
            draw.inputs.set(gl::storageKey(block), gl::Input(found->second.buffer));
    if (reads.has("lambentLightmap"))
        merge(ready.diagnostics, m_bake.apply(snapshot.scene, draw.objects, draw.pacer));
    merge(ready.diagnostics,
          m_environment.feed(*draw.build.program, draw.source.inputs, snapshot, draw.inputs, draw.pacer));
    m_shadows.setNoShadows(draw.inputs);
}

void PassSetup::chooseObjects(ReadyDraw& draw, ReadyPass& ready)
{
    const Pass& settings = ready.plan.settings;
    const bool hasShape = !draw.plan.coversView && !draw.source.isCompute();
    if (!hasShape || settings.vertices) {
        const bool isSquare = !draw.build.program->attributes().empty();
        draw.objects = {standIn(draw.objects, hasShape ? m_meshes.bare(*settings.vertices, settings.primitive)
                                                       : m_meshes.screen(isSquare))};
        if (draw.source.role == glsl::Role::Screen)
            draw.objects.front().matrix = glm::mat4(1);
    } else {
        merge(ready.diagnostics, findMissingMaterials(ready.context.snapshot.scene, draw.objects));
        const auto own = static_cast<size_t>(&draw.plan - ready.plan.draws.data());
        for (Object& object : draw.objects)
            std::erase_if(object.looks, [&, &mesh = object.mesh->mesh()](const Object::Look& look) {
                return ready.plan.drawOf(object.index, mesh.materialOf(mesh.parts[look.part]).name) != own;
            });
        std::erase_if(draw.objects, [](const Object& object) { return object.looks.empty(); });
        for (Object& object : draw.objects)
            object.mesh = m_meshes.asPrimitive(object.mesh, settings.primitive);
    }
    for (Object& object : draw.objects) {
        object.instances = hasShape ? static_cast<size_t>(settings.instances) : 1;
        object.feeder = &*draw.feeder;
    }
}

QHash<QString, gl::Sampling> PassSetup::targetsReadBy(const DrawPlan& draw, const FramePlan& plan,
                                                      const TargetHistory& history)
{
    QHash<QString, gl::Sampling> samplings;
    for (const auto& [sampler, read] : draw.reads) {
        const auto target = plan.targets.find(read.version.name);
        if (target == plan.targets.end()) {
            samplings[sampler] = {m_textures.black()};
            continue;
        }
        const bool isDepth = target->second.format == TargetFormat::Depth;
        const auto drawn = history.versions.find(read.version);
        gl::SharedTexture& empty = m_empty[isDepth ? 1 : 0];
        if (drawn == history.versions.end() && !empty) {
            empty = gl::makeTexture(
                {.format = static_cast<GLenum>(isDepth ? GL_DEPTH_COMPONENT24 : GL_RGBA16F), .size = {1, 1}});
            gl::Framebuffer().clear(*empty);
        }
        samplings[sampler] = m_textures.drawn(
            drawn != history.versions.end() ? drawn->second.texture : empty,
            {read.wrap, read.filter, isDepth && target->first != sceneDepth, isDepth && read.compares});
    }
    return samplings;
}

/// What blends, and so hides nothing from the eye, hides nothing from a light either.
std::vector<ShadowPass::Caster> PassSetup::castersOf(ReadyPass& main)
{
    std::vector<ShadowPass::Caster> casters;
    for (ReadyDraw& draw : main.draws) {
        if (draw.plan.coversView || draw.objects.empty() ||
            (draw.plan.state.blend != Blend::None && !draw.plan.state.depthWrite))
            continue;
        const bool discards = draw.source.readsWith(draw.plan.values.uniforms).discards;
        const SharedProgram silhouette = discards ? nullptr : m_programs.silhouetteOf(draw.build);
        const bool slow = !silhouette && draw.source.lastStage().mayBeSlow();
        std::vector<Object> objects = draw.objects;
        for (Object& object : objects)
            std::erase_if(object.looks, [&draw](const Object::Look& look) {
                return look.drawn->values.transmission > 0.5F &&
                       !look.drawn->maps.contains(MapSlot::Transmission) &&
                       draw.source.reads.has("lambentTransmissionDraw");
            });
        casters.push_back({silhouette ? silhouette : m_programs.cutOutOf(draw.build), std::move(objects),
                           draw.inputs, draw.pacer, slow ? &draw.slicer : nullptr,
                           isOnlyPosed(draw, main.context.snapshot)});
    }
    return casters;
}

void PassSetup::castShadows(ReadyPass& ready, const FramePlan& plan, const FrameContext& context)
{
    ReadyPass main{plan.casters, context, context.view.size};
    std::optional<std::vector<ShadowPass::Caster>> casters;
    for (ReadyDraw& draw : ready.draws) {
        const glsl::Reads reads = draw.source.readsWith(draw.plan.values.uniforms);
        const std::vector<Light> lights = lightsFor(reads, context);
        const glsl::Input* reader = draw.feeder->shadowReader();
        const bool forLibrary = reads.has("lambentShadowMaps") && std::ranges::any_of(lights, &Light::shadow);
        if (!reader && !forLibrary)
            continue;
        const bool drawsCasters =
            ready.plan.settings.isMain() && ready.plan.settings.objects == plan.casters.settings.objects;
        if (!casters && !drawsCasters) {
            main.panes = {{QRect({}, context.view.size)}};
            addDraws(main, plan);
        }
        if (!casters)
            casters = castersOf(drawsCasters ? ready : main);
        if (forLibrary)
            m_shadows.update(*casters, lights, draw.inputs);
        if (reader)
            draw.feeder->setShadowMap(m_shadows.drawPlainMap(*casters, draw.feeder->lightViewpoint(),
                                                             reader->type.name.endsWith("Shadow")));
    }
}

} // namespace lambent
