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
    findings.insert(program.findings.begin(), program.findings.end());
    QSet<QString> known;
    for (const glsl::Control& control : controls)
        known << control.name;
    for (glsl::Control control : program.controls) {
        control.name = control.isSampler() ? textureKeyOf(program.name, control.name) : control.name;
        if (!known.contains(control.name))
            controls.push_back(std::move(control));
    }
}

QStringList BuildReport::files() const
{
    QStringList all = lastStageFirst(source->paths);
    for (const ProgramReport& program : programs)
        all << program.source->paths[Stage::Fragment];
    for (const ProgramReport& program : programs)
        all << program.source->files;
    all.removeDuplicates();
    return all;
}

glsl::Reads BuildReport::readsWith(const UniformValues& values) const
{
    glsl::Reads all = source->readsWith(values);
    for (const ProgramReport& program : std::span(programs).subspan(1)) {
        const glsl::Reads own = program.source->readsWith(values);
        all.uniforms += own.uniforms;
        all.uniforms << "time"; // Its target steps with the clock.
        all.samplesCubeMap |= own.samplesCubeMap;
    }
    return all;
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

bool readsPrimitiveNumber(const glsl::ProgramSource& source)
{
    const auto isNumber = [](const glsl::Token& token) { return token.text.startsWith(u"gl_PrimitiveID"); };
    return std::ranges::any_of(source.stages.items, [&](const auto& stage) {
        return stage && std::ranges::any_of(stage->unit.stream.tokens, isNumber);
    });
}

} // namespace lambent
