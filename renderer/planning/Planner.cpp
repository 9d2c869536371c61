#include "planning/FramePlan.h"
#include "planning/PassChecks.h"
#include "planning/Wiring.h"
#include "scene/SceneDescription.h"

#include <ranges>

namespace lambent {
namespace {

bool readsTarget(const PassPlan& pass, const QString& name)
{
    return std::ranges::any_of(pass.draws, [&name](const DrawPlan& draw) {
        return std::ranges::any_of(draw.reads,
                                   [&name](const auto& entry) { return entry.second.version.name == name; });
    });
}

bool touchesPicture(const PassPlan& pass)
{
    return pass.writes(sceneColor) || pass.writes(sceneDepth);
}

bool drawsOnlyPicture(const PassPlan& pass)
{
    return pass.settings.draw != Draw::Compute && pass.colors.size() == 1 && pass.writes(sceneColor) &&
           (!pass.depth || pass.depth->name == sceneDepth);
}

/// Names the objects that `opaque` stands for. It stays in the list, since an empty one would mean all objects.
Pass withObjectsNamed(Pass pass, const Scene& scene)
{
    for (int object = floorIndex; object <= std::ssize(scene.props) && pass.objects.contains(opaqueObjects);
         ++object) {
        const Program& own = *findProgram(scene, programNameOf(object));
        if ((own.hasShaders() ? own.state : scene.state).blend == Blend::None)
            pass.objects << keyOfObject(object);
    }
    return pass;
}

class Planner {
public:
    Planner(const Scene& scene, const BuildReport& build) : m_scene(scene), m_build(build) {}

    FramePlan run()
    {
        m_plan.diagnostics = checkPasses(m_scene);
        if (hasErrors(m_plan.diagnostics))
            return std::move(m_plan);
        m_plan.targets = m_scene.targets;
        m_plan.targets[sceneColor] = {};
        m_plan.targets[sceneDepth] = {.format = TargetFormat::Depth};
        addSketchBuffers();
        if (std::ranges::none_of(m_scene.passes, &Pass::isMain))
            add({.name = mainName}, {});
        for (int index = 0; const Pass& pass : m_scene.passes)
            add(pass, QString("passes.%1").arg(index++));
        addPreviousFrame();
        addBackground();
        for (auto& [name, buffer] : m_plan.buffers)
            buffer = m_scene.buffers.contains(name) ? m_scene.buffers.at(name) : buffer;
        if (m_plan.buffers.size() > maxStorageBuffers)
            m_plan.diagnostics.push_back(errorAt(
                "passes", QString("a scene has at most %1 storage buffers").arg(maxStorageBuffers), "limit"));
        numberVersions();
        addCasters();
        followDependencies();
        chooseHowToDraw();
        merge(m_plan.diagnostics, findLooseEnds(m_plan, m_scene, m_build));
        return std::move(m_plan);
    }

private:
    void addDraw(PassPlan& pass, const ProgramPlace& place, const QString& name)
    {
        // While the present text has errors, the build is an older one, and may lack a program.
        const std::optional<size_t> index = m_build.indexOf(name);
        const glsl::ProgramSource* source = index ? m_build.programs[*index].source.get() : nullptr;
        if (!source || source->isCompute() != (pass.settings.draw == Draw::Compute))
            return;
        const RenderState state = isSketchBuffer(name) ? RenderState() : findProgram(m_scene, name)->state;
        const bool hasShape = !source->coversView() && !source->isCompute();
        DrawPlan& draw = pass.draws.emplace_back(
            DrawPlan{.program = *index,
                     .place = place,
                     .coversView = source->coversView(),
                     .state = {state.blend, state.cull, state.depthTest.value_or(hasShape),
                               state.depthWrite.value_or(hasShape && state.blend == Blend::None &&
                                                         state.depthTest != false)},
                     .values = valuesOf(name, m_scene)});
        wireSamplers(draw, *source, m_scene, m_plan.diagnostics);
        wireStorage(pass, draw, *source, m_plan, m_scene, m_plan.diagnostics);
    }

    void add(const Pass& settings, const QString& key)
    {
        if (!settings.enabled && !settings.isMain())
            return;
        PassPlan pass{withObjectsNamed(settings, m_scene), key};
        for (const QString& name : settings.into) {
            if (m_plan.targets.contains(name) && m_plan.targets[name].format == TargetFormat::Depth)
                pass.depth = {name};
            else if (m_plan.targets.contains(name))
                pass.colors.push_back({name});
        }
        if (settings.into.isEmpty() && settings.draw != Draw::Compute)
            pass.colors = {{sceneColor}};
        for (const ProgramPlace& place : placesInUse(m_scene))
            if (settings.program.hasShaders() ? place.name == programNameOf(settings) : !place.pass)
                addDraw(pass, place, place.name);
        if (settings.isMain())
            m_plan.casters = pass;
        if (!settings.enabled || pass.draws.empty())
            return;
        giveDepthBuffer(pass);
        checkOutputs(pass, m_scene, m_build, m_plan.diagnostics);
        m_plan.passes.push_back(std::move(pass));
    }

    /// The main pass leaves its depth as the picture's even if it draws into targets, so that later passes can
    /// read it and be hidden by it.
    void giveDepthBuffer(PassPlan& pass)
    {
        const auto usesDepth = [](const DrawPlan& draw) {
            return draw.state.depthTest || draw.state.depthWrite;
        };
        if (pass.depth || pass.settings.draw == Draw::Compute || std::ranges::none_of(pass.draws, usesDepth))
            return;
        const QString& first = pass.colors.front().name;
        const Target& like = m_plan.targets.at(first);
        const bool isLikePicture =
            pass.settings.isMain() && !pass.settings.light && !like.size && like.scale == 1;
        pass.depth = {pass.writes(sceneColor) || isLikePicture ? sceneDepth : "depth of " + first};
        m_plan.targets.try_emplace(pass.depth->name, Target{like.scale, like.size, TargetFormat::Depth});
    }

    /// A pass over the screen into a kept target of the same name, which goes after those that are there.
    void addSketchPass(const QString& name, const QString& program, size_t place)
    {
        PassPlan pass{.settings = {.name = name, .draw = Draw::Screen}, .colors = {{name}}};
        addDraw(pass, {program}, program);
        pass.draws.front().state = {};
        // GLSL Sandbox reads back what the screen showed.
        const bool hasBytes = m_build.programs[pass.draws.front().program].source->dialect == Dialect::Sandbox;
        m_plan.targets[name] = {.format = hasBytes ? TargetFormat::Rgba8 : TargetFormat::Rgba32f, .keep = true};
        m_plan.passes.insert(m_plan.passes.begin() + static_cast<ptrdiff_t>(place), std::move(pass));
    }

    void addSketchBuffers()
    {
        for (const ProgramReport& program : m_build.programs)
            if (isSketchBuffer(program.name))
                addSketchPass(program.name, program.name, m_sketchPasses++);
    }

    /// The picture may be coarse, or drawn in bands, so the frame that is to be read again gets a pass of its
    /// own.
    void addPreviousFrame()
    {
        if (m_build.source->coversView() && m_plan.reads(previousFrameTexture))
            addSketchPass(previousFrameTexture, mainName, m_sketchPasses);
    }

    /// The first pass into the picture draws the background too, unless something needs it sooner.
    void addBackground()
    {
        const auto first = std::ranges::find_if(m_plan.passes, [](const PassPlan& pass) {
            return pass.writes(sceneColor) || readsTarget(pass, sceneColor);
        });
        const bool isWritten = first != m_plan.passes.end() && !readsTarget(*first, sceneColor);
        const bool isSketch = isWritten && first->settings.isMain() && first->draws.front().coversView;
        const bool hasSky = m_scene.environment.background && !isSketch;
        if (isWritten && (!hasSky || (first->settings.draw == Draw::Objects && drawsOnlyPicture(*first))))
            first->drawsBackdrop = hasSky;
        else
            m_plan.passes.insert(m_plan.passes.begin(), {.colors = {{sceneColor}}, .drawsBackdrop = hasSky});
    }

    void numberVersions()
    {
        QHash<QString, int> writers;
        const auto number = [&writers](TargetVersion& version) {
            if (version.name != previousFrameTexture)
                version.writer = writers.value(version.name, TargetVersion::startOfFrame);
        };
        const auto firstLit = std::ranges::find_if(
            m_plan.passes, [](const PassPlan& pass) { return pass.settings.light.has_value(); });
        std::optional<int> light = firstLit != m_plan.passes.end() ? firstLit->settings.light : std::nullopt;
        for (int index = 0; PassPlan & pass : m_plan.passes) {
            pass.shadowLight = light = pass.settings.light ? pass.settings.light : light;
            for (DrawPlan& draw : pass.draws) {
                for (auto& [sampler, read] : draw.reads)
                    number(read.version);
                for (auto& [block, version] : draw.buffers)
                    number(version);
            }
            if (pass.settings.isMain())
                m_plan.casters = pass;
            for (auto* written : {&pass.colors, &pass.buffers}) {
                for (TargetVersion& version : *written) {
                    number(version);
                    writers[version.name] = index;
                }
            }
            if (pass.depth) {
                number(*pass.depth);
                writers[pass.depth->name] = index;
            }
            ++index;
        }
    }

    /// An object that the main pass leaves to another casts its shadow all the same, unless it is blended
    /// there.
    void addCasters()
    {
        QStringList& casters = m_plan.casters.settings.objects;
        for (const PassPlan& pass : m_plan.passes) {
            const Pass& settings = pass.settings;
            if (!casters.isEmpty() && !settings.isMain() && settings.draw == Draw::Objects &&
                !settings.vertices && !settings.light && !pass.draws.empty() &&
                settings.program.state.blend == Blend::None)
                casters = settings.objects.isEmpty() ? QStringList() : casters + settings.objects;
        }
    }

    bool overwritesAll(const PassPlan& pass) const
    {
        if (pass.draws.size() != 1 || !pass.draws.front().coversView || pass.depth)
            return false;
        const DrawPlan& draw = pass.draws.front();
        const glsl::ProgramSource& source = *m_build.programs[draw.program].source;
        return draw.state.blend == Blend::None && draw.state.cull == Cull::None && !source.reads.discards &&
               isLibraryPath(source.paths[Stage::Vertex]) &&
               source.lastBeforeFragment().stage == Stage::Vertex &&
               source.resources.outputs.size() >= pass.colors.size() &&
               source.resources.outputs.front().slot == 0;
    }

    void followDependencies()
    {
        std::vector<PassPlan>& passes = m_plan.passes;
        const auto writerOf = [&passes](const TargetVersion& version) {
            return version.writer >= 0 ? &passes[static_cast<size_t>(version.writer)] : nullptr;
        };
        for (PassPlan& pass : passes) {
            pass.overwritesAll = overwritesAll(pass);
            pass.followsPicture = touchesPicture(pass);
            for (const TargetVersion& input : pass.inputs())
                pass.followsPicture |= writerOf(input) && writerOf(input)->followsPicture;
        }
        const auto noteKept = [&](const QString& name, bool keep) {
            m_plan.keepsFrames |= keep;
            if (PassPlan* writer = keep ? writerOf(m_plan.last(name)) : nullptr)
                writer->feedsNextFrame = true;
        };
        for (const auto& [name, target] : m_plan.targets)
            noteKept(name, target.keep);
        for (const auto& [name, buffer] : m_plan.buffers)
            noteKept(bufferTargetOf(name), buffer.keep);
        for (const PassPlan& pass : passes | std::views::reverse)
            for (const TargetVersion& input :
                 pass.feedsNextFrame ? pass.inputs() : std::vector<TargetVersion>())
                if (PassPlan* writer = writerOf(input))
                    writer->feedsNextFrame = true;
    }

    void chooseHowToDraw()
    {
        const std::vector<PassPlan>& passes = m_plan.passes;
        const auto needsPictureSize = [this](const PassPlan& pass) {
            return touchesPicture(pass) ||
                   std::ranges::any_of(pass.targets(), [this](const TargetVersion& version) {
                       return !m_plan.keepsFrames && !m_plan.targets.at(version.name).size;
                   });
        };
        m_plan.isDirect = drawsOnlyPicture(passes.back()) && !m_plan.reads(sceneColor) &&
                          !m_plan.reads(sceneDepth) &&
                          std::none_of(passes.begin(), passes.end() - 1, needsPictureSize);
        const auto hasEdges = [](const PassPlan& pass) {
            return touchesPicture(pass) && pass.settings.draw == Draw::Objects &&
                   (pass.depth || !std::ranges::all_of(pass.draws, &DrawPlan::coversView));
        };
        const auto end = std::find_if(passes.rbegin(), passes.rend(), [&](const PassPlan& pass) {
                             return hasEdges(pass) || pass.writes(sceneDepth);
                         }).base();
        // Targets have one sample, so a pass that draws into them and the picture at once rules it out.
        if (std::all_of(passes.begin(), end,
                        [](const PassPlan& pass) { return !touchesPicture(pass) || drawsOnlyPicture(pass); }))
            m_plan.lastSampledPass = static_cast<int>(end - passes.begin()) - 1;
    }

    const Scene& m_scene;
    const BuildReport& m_build;
    FramePlan m_plan;
    size_t m_sketchPasses = 0;
};

} // namespace

FramePlan planFrame(const Scene& scene, const BuildReport& build)
{
    return Planner(scene, build).run();
}

} // namespace lambent
