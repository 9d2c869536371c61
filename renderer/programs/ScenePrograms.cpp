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
    return programs;
}

QString textureKeyOf(const QString& program, const QString& sampler)
{
    return program == mainProgramName ? sampler : program + '.' + sampler;
}

ProgramValues valuesOf(const QString& program, const Scene& scene)
{
    // A sketch's buffers share its uniforms, since they share its common code.
    ProgramValues values{scene.uniforms};
    const QString prefix = textureKeyOf(program, {});
    for (const auto& [key, texture] : scene.textures)
        if (key.startsWith(prefix) && !texture.source.isEmpty())
            values.textures[key.mid(prefix.size())] = texture;
    return values;
}

BoundProgram analyze(const glsl::Recipe& recipe, const Scene& scene, const glsl::Sources& sources,
                     const glsl::DriverFacts& driver)
{
    BoundProgram analysis{glsl::analyzeProgram(recipe, sources, driver)};
    if (analysis.program.dialect == Dialect::BookOfShaders && hasTooManyBuffers(analysis.program.words))
        analysis.program.diagnostics.push_back(error({analysis.program.paths[Stage::Fragment]},
                                                     "a sketch can have at most four buffers, with the BUFFER_ "
                                                     "and the DOUBLE_BUFFER_ ones each numbered from 0",
                                                     "limit"));
    analysis.findings = binding::bind(analysis.program, scene.bindings, scene.uniforms);
    return analysis;
}

bool areAlike(const Scene& a, const Scene& b)
{
    if (a.bindings == b.bindings)
        return a == b;
    Scene aligned = a;
    aligned.bindings = b.bindings;
    return onlyChosen(a.bindings) == onlyChosen(b.bindings) && aligned == b;
}

bool haveSamePrograms(const Scene& a, const Scene& b)
{
    return a.shaders == b.shaders && a.sketch == b.sketch && a.dialect == b.dialect &&
           onlyChosen(a.bindings) == onlyChosen(b.bindings);
}

} // namespace lambent
