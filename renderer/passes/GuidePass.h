#pragma once

#include "passes/Objects.h"
#include "passes/Programs.h"

namespace lambent {

/// Draws the wireframe and the normals over the picture, where the display asks for them.
class GuidePass {
public:
    GuidePass(Programs& programs, Meshes& meshes) : m_programs(programs), m_meshes(meshes) {}

    void draw(const Build& build, const Display& display, std::span<const Object> objects, gl::Inputs inputs,
              Pacer& pacer);

private:
    void drawNormals(const Build& build, std::span<const Object> objects, gl::Inputs& inputs);

    Programs& m_programs;
    Meshes& m_meshes;
};

} // namespace lambent
