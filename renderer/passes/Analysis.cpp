#include "passes/Analysis.h"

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

std::optional<glsl::Recipe> bufferRecipeOf(const Scene& scene, const glsl::ProgramSource& image, size_t buffer)
{
    glsl::Recipe recipe{.dialect = image.dialect, .common = scene.sketch.common};
    // Every buffer here can read its own last frame, so the double ones just count down from the last.
    QString macro = QString("BUFFER_%1").arg(buffer);
    if (!image.words.contains(macro))
        macro = QString("DOUBLE_BUFFER_%1").arg(bufferCount - 1 - buffer);
    if (!scene.sketch.buffers[buffer].isEmpty()) {
        recipe.paths[Stage::Fragment] = scene.sketch.buffers[buffer];
        recipe.dialect = isSketch(image.dialect) ? recipe.dialect : std::nullopt;
    } else if (image.dialect == Dialect::BookOfShaders && image.words.contains(macro)) {
        recipe.paths[Stage::Fragment] = image.paths[Stage::Fragment];
        recipe.macro = macro;
    } else {
        return std::nullopt;
    }
    recipe.paths[Stage::Vertex] = fullViewVertexShader;
    return recipe;
}

Analysis analyze(const glsl::Recipe& recipe, const Scene& scene, const glsl::Sources& sources,
                 const glsl::DriverFacts& driver)
{
    Analysis analysis{glsl::analyzeProgram(recipe, sources, driver)};
    if (analysis.program.dialect == Dialect::BookOfShaders && hasTooManyBuffers(analysis.program.words))
        analysis.program.diagnostics.push_back(error({analysis.program.paths[Stage::Fragment]},
                                                     "a sketch can have at most four buffers, with the BUFFER_ "
                                                     "and the DOUBLE_BUFFER_ ones each numbered from 0",
                                                     "limit"));
    analysis.findings = binding::bind(analysis.program, scene.bindings, scene.uniforms);
    return analysis;
}

bool haveSamePrograms(const Scene& a, const Scene& b)
{
    return a.shaders == b.shaders && a.sketch == b.sketch && a.dialect == b.dialect && a.bindings == b.bindings;
}

} // namespace lambent
