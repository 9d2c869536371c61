#include "programs/ScenePrograms.h"

namespace lambent {
namespace {

/// glslViewer's plain buffers take the places from the first on, and its double ones from the last back.
bool hasTooManyBuffers(const QSet<QString>& words)
{
    const auto countOf = [&words](const QString& prefix) {
        size_t count = 0;
        for (size_t number = 0; number <= 2 * bufferCount; ++number)
            count = words.contains(prefix + QString::number(number)) ? number + 1 : count;
        return count;
    };
    return countOf("BUFFER_") + countOf("DOUBLE_BUFFER_") > bufferCount;
}

std::vector<ProgramPlan> placedProgramsOf(const Scene& scene)
{
    std::vector<ProgramPlan> plans;
    for (const ProgramPlace& place : placesInUse(scene)) {
        const Program& program = *findProgram(scene, place.name);
        const Draw draw = place.pass ? scene.passes[*place.pass].draw : Draw::Objects;
        const glsl::Role role = draw == Draw::Objects  ? glsl::Role::Objects
                                : draw == Draw::Screen ? glsl::Role::Screen
                                                       : glsl::Role::Compute;
        // The plan of the frame tells of a pass that lacks the stage that it needs.
        const bool isWhole =
            draw == Draw::Objects ||
            !program.shaders[draw == Draw::Screen ? Stage::Fragment : Stage::Compute].isEmpty();
        if (place.name != mainName && isWhole)
            plans.push_back({place.name, {.paths = program.shaders, .dialect = program.dialect, .role = role}});
    }
    return plans;
}

std::map<QString, Bindings> chosenBindingsOf(const Scene& scene)
{
    std::map<QString, Bindings> all;
    forEachProgram(scene, [&all](const ProgramPlace& place, const Program& program) {
        if (program.hasShaders())
            all[place.name] = onlyChosen(program.bindings);
    });
    return all;
}

} // namespace

glsl::Recipe recipeOf(const Scene& scene)
{
    return {scene.shaders, scene.dialect, scene.sketch.common};
}

std::vector<ProgramPlan> furtherProgramsOf(const Scene& scene, const glsl::ProgramSource& main)
{
    std::vector<ProgramPlan> programs;
    for (size_t buffer = 0; buffer < bufferCount; ++buffer) {
        glsl::Recipe recipe{.dialect = main.dialect, .common = scene.sketch.common};
        recipe.paths[Stage::Vertex] = fullViewVertexShader;
        // Every buffer here can read its own last frame, so the double ones just count down from the last.
        QString macro = QString("BUFFER_%1").arg(buffer);
        if (!main.words.contains(macro))
            macro = QString("DOUBLE_BUFFER_%1").arg(bufferCount - 1 - buffer);

        if (!scene.sketch.buffers[buffer].isEmpty()) {
            recipe.paths[Stage::Fragment] = scene.sketch.buffers[buffer];
            recipe.dialect = isSketch(main.dialect) ? recipe.dialect : std::nullopt;
        } else if (main.dialect == Dialect::BookOfShaders && main.words.contains(macro)) {
            recipe.paths[Stage::Fragment] = main.paths[Stage::Fragment];
            recipe.macro = macro;
        } else {
            continue;
        }
        programs.push_back({bufferKey(buffer), recipe});
    }
    std::ranges::move(placedProgramsOf(scene), std::back_inserter(programs));
    return programs;
}

bool isSketchBuffer(const QString& program)
{
    return program.startsWith("buffer");
}

QString ownerOf(const QString& program)
{
    return isSketchBuffer(program) ? mainName : program;
}

QString textureKeyOf(const QString& program, const QString& sampler)
{
    return isSketchBuffer(program) ? program + '.' + sampler : sampler;
}

ProgramValues valuesOf(const QString& program, const Scene& scene)
{
    const Program* owner = findProgram(scene, ownerOf(program));
    if (!owner)
        return {};
    ProgramValues values{owner->uniforms};
    const QString prefix = textureKeyOf(program, {});
    for (const auto& [key, texture] : owner->textures)
        if (key.startsWith(prefix) && !texture.source.isEmpty())
            values.textures[key.mid(prefix.size())] = texture;
    return values;
}

BoundProgram analyze(const glsl::Recipe& recipe, const Program& owner, const glsl::Sources& sources,
                     const glsl::DriverFacts& driver)
{
    BoundProgram analysis{glsl::analyzeProgram(recipe, sources, driver)};
    if (analysis.program.dialect == Dialect::BookOfShaders && hasTooManyBuffers(analysis.program.words))
        analysis.program.diagnostics.push_back(error({analysis.program.file()},
                                                     "a sketch can have at most four buffers, with the BUFFER_ "
                                                     "and the DOUBLE_BUFFER_ ones each numbered from 0",
                                                     "limit"));
    analysis.findings = binding::bind(analysis.program, owner.bindings, owner.uniforms);
    return analysis;
}

bool areAlike(const Scene& a, const Scene& b)
{
    return a == b || withoutInferredBindings(a) == withoutInferredBindings(b);
}

bool haveSamePrograms(const Scene& a, const Scene& b)
{
    return a.shaders == b.shaders && a.sketch == b.sketch && a.dialect == b.dialect &&
           placedProgramsOf(a) == placedProgramsOf(b) && chosenBindingsOf(a) == chosenBindingsOf(b);
}

} // namespace lambent
