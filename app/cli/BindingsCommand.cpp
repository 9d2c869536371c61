#include "cli/Commands.h"
#include "opening/Opening.h"
#include "planning/Wiring.h"
#include "programs/ScenePrograms.h"

namespace lambent {
namespace {

QString describe(const glsl::Input& input)
{
    const Binding& binding = input.binding;
    const MeaningInfo& info = infoOf(binding.meaning);
    return QStringList{
        input.key(), info.key, input.isInSpace() ? spaceKeys.at(static_cast<size_t>(binding.space)) : "-",
        info.is(MeaningInfo::OfLight)
            ? QString("%1 %2").arg(lightKindKeys[static_cast<size_t>(binding.lights)]).arg(binding.index)
            : "-",
        input.fromLibrary ? "library" : originKeys[static_cast<size_t>(binding.origin)]}
        .join('\t');
}

} // namespace

ExitStatus runBindings(const CommandLine& line)
{
    const CommandPlaces places(line);
    const Opening opening = places.open(line);
    const Scene& scene = opening.scene;
    const glsl::DriverFacts anyDriver{.version = std::numeric_limits<int>::max()};
    Diagnostics problems;
    const auto list = [&](const QString& name, const glsl::ProgramSource& program) {
        const std::map<QString, QString> targets = targetsReadBy(name, program, scene);
        print(stdout, QString("dialect\t%1\n").arg(infoOf(program.dialect).key));
        for (const glsl::Input& input : program.inputs) {
            if (const auto target = targets.find(input.name); target != targets.end())
                print(stdout, QString("%1\ttarget:%2\t-\t-\twired\n").arg(input.key(), target->second));
            else if (input.isRead && !input.name.startsWith("lambent"))
                print(stdout, describe(input) + '\n');
        }
        merge(problems, program.diagnostics);
    };
    const glsl::ProgramSource main = analyze(recipeOf(scene), scene, opening.sources, anyDriver).program;
    list(mainName, main);
    for (const auto& [name, recipe] : furtherProgramsOf(scene, main)) {
        if (isSketchBuffer(name))
            continue;
        print(stdout, QString("program\t%1\n").arg(name));
        list(name, analyze(recipe, *findProgram(scene, name), opening.sources, anyDriver).program);
    }
    print(stderr, opening.warnings);
    print(stderr, problems);
    return hasErrors(problems) ? ExitStatus::FaultyInput : ExitStatus::Done;
}

} // namespace lambent
