#pragma once

#include "binding/Usage.h"

// A fragment shader's inputs that the stage before does not have by name are worked out from those that it has.

namespace lambent::binding {

// What the added code reads. The positions are in world space, and a light with w = 0 is a direction.
inline constexpr auto suppliedModel = "lambentModel";
inline constexpr auto suppliedView = "lambentView";
inline constexpr auto suppliedLight = "lambentLightPlace";
inline constexpr auto suppliedDiffuse = "lambentDiffuse";

/// Adds those inputs to the program's.
void addUnfedVaryings(glsl::ProgramSource& program);

/// Rewrites the fragment shader to fill them as they are bound, or adds an error that says what is missing.
void supplyVaryings(glsl::ProgramSource& program, const Flow& flow);

} // namespace lambent::binding
