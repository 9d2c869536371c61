#include "programs/Build.h"

#include "programs/ScenePrograms.h"

namespace lambent {

bool ProgramBuild::runsLike(const ProgramBuild& other) const
{
    return program == other.program &&
           (!program || (report.name == other.report.name && report.controls == other.report.controls &&
                         std::ranges::equal(report.source->inputs, other.report.source->inputs, {},
                                            &glsl::Input::binding, &glsl::Input::binding)));
}

void BuildReport::add(const ProgramReport& program)
{
    programs.push_back(program);
    source = programs.front().source;
    merge(diagnostics, program.diagnostics);
    if (ownerOf(program.name) != mainName)
        return;
    QSet<QString> known;
    for (const glsl::Control& control : controls)
        known << control.name;
    for (glsl::Control control : program.controls) {
        control.name = control.isSampler() ? textureKeyOf(program.name, control.name) : control.name;
        if (!known.contains(control.name))
            controls.push_back(std::move(control));
    }
}

std::optional<size_t> BuildReport::indexOf(const QString& name) const
{
    const auto found = std::ranges::find(programs, name, &ProgramReport::name);
    return found != programs.end() ? std::optional(static_cast<size_t>(found - programs.begin()))
                                   : std::nullopt;
}

glsl::Controls BuildReport::controlsOf(const QString& place) const
{
    const std::optional<size_t> index = indexOf(place);
    return place == mainName ? controls : index ? programs[*index].controls : glsl::Controls();
}

QStringList BuildReport::files() const
{
    QStringList all;
    for (const ProgramReport& program : programs)
        all << lastStageFirst(program.source->paths);
    for (const ProgramReport& program : programs)
        all << program.source->files;
    all.removeDuplicates();
    return all;
}

glsl::Reads BuildReport::readsIn(const Scene& scene) const
{
    glsl::Reads all;
    for (const ProgramReport& program : programs) {
        const glsl::Reads own = program.source->readsWith(valuesOf(program.name, scene).uniforms);
        all.uniforms += own.uniforms;
        if (isSketchBuffer(program.name))
            all.uniforms << "time"; // Its target steps with the clock.
        all.samplesCubeMap |= own.samplesCubeMap;
    }
    return all;
}

Build Build::with(size_t index, const ProgramBuild& program) const
{
    Build build = *this;
    build.programs[index] = program;
    build.report.programs[index] = program.report;
    build.report.source = build.main().report.source;
    return build;
}

Build Build::plain() const
{
    Build build = *this;
    for (size_t index = 0; index < programs.size(); ++index)
        if (programs[index].original)
            build = build.with(index, *programs[index].original);
    return build;
}

bool Build::canDraw() const
{
    return !programs.empty() &&
           std::ranges::all_of(programs, [](const ProgramBuild& one) { return one.program != nullptr; });
}

bool Build::runsLike(const Build& other) const
{
    if (!canDraw() || !other.canDraw())
        return canDraw() == other.canDraw();
    return std::ranges::equal(programs, other.programs, &ProgramBuild::runsLike);
}

QStringList programsWith(const QString& file, const Scene& scene, const BuildReport& build)
{
    QStringList names;
    forEachProgram(scene, [&](const ProgramPlace& place, const Program& program) {
        if (lastStageFirst(program.shaders).contains(file))
            names << place.name;
    });
    for (const ProgramReport& program : build.programs)
        if (program.source->files.contains(file) && !names.contains(program.name))
            names << program.name;
    return names;
}

bool mentions(const glsl::ProgramSource& source, QStringView name)
{
    const auto isIt = [name](const glsl::Token& token) { return token.text.startsWith(name); };
    return std::ranges::any_of(source.stages.items, [&](const auto& stage) {
        return stage && std::ranges::any_of(stage->unit.stream.tokens, isIt);
    });
}

} // namespace lambent
