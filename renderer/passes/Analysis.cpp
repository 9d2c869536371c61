#include "passes/Analysis.h"

namespace lambent {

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
    analysis.findings = binding::bind(analysis.program, scene.bindings, scene.uniforms);
    return analysis;
}

bool haveSamePrograms(const Scene& a, const Scene& b)
{
    return a.shaders == b.shaders && a.sketch == b.sketch && a.dialect == b.dialect && a.bindings == b.bindings;
}

} // namespace lambent
