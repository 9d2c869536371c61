#pragma once

#include "inputs/Objects.h"
#include "pacing/Pacer.h"

namespace lambent {

/// Draws each part of each object with the program, as many triangles at a time as the pacer allows.
void drawObjects(const gl::Program& program, std::span<const Object> objects, gl::Inputs inputs, Pacer& pacer);

} // namespace lambent
