#pragma once

#include "scene/Scene.h"
#include "scene/SectionBuilder.h"

// The part of a scene's description that is about programs and passes. A texture may name one of the scene's
// targets, so those have to be read before any program.

namespace lambent {

void addStages(SectionBuilder& shaders, Program& program);
void addDialect(SectionBuilder& shaders, Program& program);
/// Adds `state`, `textures`, `bindings` and `uniforms`.
void addProgramValues(SectionBuilder& owner, Program& program, const Scene& scene);
/// Adds `shaders` too.
void addProgram(SectionBuilder& owner, Program& program, const Scene& scene);

Section describeModelMaterials(Model& model, const Scene& scene);
Section describePasses(Scene& scene);
Section describeTargets(Scene& scene);
Section describeStorageBuffers(Scene& scene);

} // namespace lambent
