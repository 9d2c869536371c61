#pragma once

#include "binding/Binder.h"
#include "scene/Scene.h"

// The scene's programs, as far as they can be known without a driver.

namespace lambent {

struct Analysis {
    glsl::ProgramSource program;
    binding::Findings findings;
};

/// The program that draws the picture.
glsl::Recipe recipeOf(const Scene& scene);

/// That of a buffer; empty if the scene has no such buffer. glslViewer keeps its buffers in the image's file,
/// each under a macro.
std::optional<glsl::Recipe> bufferRecipeOf(const Scene& scene, const glsl::ProgramSource& image, size_t buffer);

Analysis analyze(const glsl::Recipe& recipe, const Scene& scene, const glsl::Sources& sources,
                 const glsl::DriverFacts& driver = {});

/// Whether the two would be analyzed alike, given the same text.
bool haveSamePrograms(const Scene& a, const Scene& b);

} // namespace lambent
