#pragma once

#include "binding/Binder.h"
#include "scene/ProgramPlaces.h"

// Which programs a scene has, and what each is made from. None of this needs a driver. Apart from the frame's
// plan, this is the only code in the renderer that knows of Shadertoy's and glslViewer's buffers.

namespace lambent {

struct ProgramPlan {
    QString name; ///< That of its ProgramPlace, or a sketch's "bufferA".
    glsl::Recipe recipe;

    bool operator==(const ProgramPlan&) const = default;
};

/// What a scene gives one of its programs at each draw, by the names that the program has for them.
struct ProgramValues {
    UniformValues uniforms;
    std::map<QString, Texture> textures;
};

/// A program whose inputs have been bound.
struct BoundProgram {
    glsl::ProgramSource program;
    binding::Findings findings; ///< The bindings that had to be inferred.
};

/// The recipe of the main program.
glsl::Recipe recipeOf(const Scene& scene);

/// The programs beside the main one. `main` is needed because glslViewer keeps its buffers in the picture's own
/// file, each under a macro.
std::vector<ProgramPlan> furtherProgramsOf(const Scene& scene, const glsl::ProgramSource& main);

bool isSketchBuffer(const QString& program);
/// The name of the place that holds a program's values. A sketch's buffers share those of the main program,
/// since they share its common code.
QString ownerOf(const QString& program);

/// The key among its owner's textures of a sampler of that program, such as "bufferA.iChannel0".
QString textureKeyOf(const QString& program, const QString& sampler);
ProgramValues valuesOf(const QString& program, const Scene& scene);

BoundProgram analyze(const glsl::Recipe& recipe, const Program& owner, const glsl::Sources& sources,
                     const glsl::DriverFacts& driver = {});

/// Whether the two would give the same programs from the same text. Inferred bindings do not count, since they
/// only repeat what an earlier build of that text has found.
bool haveSamePrograms(const Scene& a, const Scene& b);

/// Whether the two differ at most in the bindings that builds have inferred.
bool areAlike(const Scene& a, const Scene& b);

} // namespace lambent
