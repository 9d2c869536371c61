#include "passes/FramePlan.h"

#include "scene/SceneDescription.h"

namespace lambent {
namespace {

/// The target that a bound input stands for, if it stands for one.
std::optional<TargetRead> readOf(const Binding& binding)
{
    if (binding.meaning == Meaning::PreviousFrame)
        return TargetRead{.target = previousFrameTexture, .filter = Filter::Nearest};
    if (binding.meaning == Meaning::Buffer)
        return TargetRead{bufferKey(std::min(static_cast<size_t>(binding.index), bufferCount - 1))};
    return std::nullopt;
}

PassPlan passFor(size_t index, const ProgramReport& program, const Scene& scene)
{
    const bool coversView = program.source->coversView();
    PassPlan pass{.program = index,
                  .draw = coversView ? PassPlan::Draw::Screen : PassPlan::Draw::Objects,
                  .state = {.depthTest = !coversView},
                  .values = valuesOf(program.name, scene)};
    for (const glsl::Input& input : program.source->inputs)
        if (const auto read = input.isRead && !input.fromLibrary ? readOf(input.binding) : std::nullopt)
            for (const glsl::Input::Element& element : input.elements)
                if (!pass.values.textures.contains(element.control.name))
                    pass.reads[element.control.name] = *read;
    std::erase_if(pass.values.textures, [&pass](const auto& entry) {
        const auto& [sampler, texture] = entry;
        const bool isTarget = drawnTextures().contains(texture.source);
        if (isTarget)
            pass.reads[sampler] = {texture.source, false, texture.wrap, texture.filter};
        return isTarget;
    });
    return pass;
}

bool readsPreviousFrame(const PassPlan& pass)
{
    return std::ranges::any_of(pass.reads,
                               [](const auto& entry) { return entry.second.target == previousFrameTexture; });
}

Diagnostics findUnfed(const PassPlan& pass, const glsl::ProgramSource& source)
{
    QSet<QString> fed;
    for (const auto& [sampler, texture] : pass.values.textures)
        fed << sampler;
    for (const auto& [sampler, read] : pass.reads)
        fed << sampler;
    return binding::findUnbound(source, pass.values.uniforms, fed);
}

} // namespace

FramePlan planFrame(const Scene& scene, const BuildReport& build)
{
    FramePlan plan;
    const auto addTarget = [&](PassPlan pass, const QString& name) {
        // GLSL Sandbox reads back what the screen showed.
        const bool hasBytes = build.programs[pass.program].source->dialect == Dialect::Sandbox;
        plan.targets.push_back(
            {pass.into = name, hasBytes ? TargetPlan::Format::Rgba8 : TargetPlan::Format::Rgba32f});
        plan.passes.push_back(std::move(pass));
    };
    for (size_t index = 1; index < build.programs.size(); ++index)
        addTarget(passFor(index, build.programs[index], scene), build.programs[index].name);
    // The picture may be coarse, or drawn in bands, so the frame that is to be read again gets a pass of its
    // own.
    const PassPlan main = passFor(0, build.programs.front(), scene);
    if (main.draw == PassPlan::Draw::Screen &&
        (readsPreviousFrame(main) || std::ranges::any_of(plan.passes, readsPreviousFrame)))
        addTarget(main, previousFrameTexture);
    plan.passes.push_back(main);

    QSet<QString> drawn;
    for (PassPlan& pass : plan.passes) {
        for (auto& [sampler, read] : pass.reads)
            read.isLastFrame = !drawn.contains(read.target) || read.target == previousFrameTexture;
        drawn << pass.into;
        merge(plan.warnings, findUnfed(pass, *build.programs[pass.program].source));
    }
    for (const auto& [sampler, texture] : scene.textures)
        if (drawnTextures().contains(texture.source) && !drawn.contains(texture.source))
            plan.warnings.push_back(
                warning({build.source->paths[Stage::Fragment]},
                        QString("'%1' reads %2, which the scene does not have, so it is black")
                            .arg(sampler, texture.source),
                        "unbound"));
    return plan;
}

} // namespace lambent
