#include "passes/Build.h"

namespace lambent {

QStringList BuildReport::files() const
{
    QStringList all = lastStageFirst(source->paths);
    for (const SharedSource& pass : passes)
        all << pass->paths[Stage::Fragment];
    for (const SharedSource& pass : passes)
        all << pass->files;
    all.removeDuplicates();
    return all;
}

glsl::Reads BuildReport::readsWith(const UniformValues& values) const
{
    glsl::Reads all = source->readsWith(values);
    for (size_t i = 1; i < passes.size(); ++i) {
        const glsl::Reads own = passes[i]->readsWith(values);
        all.uniforms += own.uniforms;
        all.uniforms << "time";
        all.samplesCubeMap |= own.samplesCubeMap;
    }
    return all;
}

bool Build::runsLike(const Build& other) const
{
    const auto bufferRunsLike = [](const auto& a, const auto& b) { return a && b ? a->runsLike(*b) : a == b; };
    return program == other.program &&
           (!program || (report.controls == other.report.controls &&
                         std::ranges::equal(report.source->inputs, other.report.source->inputs, {},
                                            &glsl::Input::binding, &glsl::Input::binding) &&
                         std::ranges::equal(buffers, other.buffers, bufferRunsLike)));
}

bool readsPrimitiveNumber(const glsl::ProgramSource& source)
{
    const auto isNumber = [](const glsl::Token& token) { return token.text.startsWith(u"gl_PrimitiveID"); };
    return std::ranges::any_of(source.stages.items, [&](const auto& stage) {
        return stage && std::ranges::any_of(stage->unit.stream.tokens, isNumber);
    });
}

} // namespace lambent
