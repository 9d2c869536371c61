#pragma once

#include "pacing/DrawObjects.h"
#include "programs/Programs.h"

namespace lambent {

/// Draws the wireframe and the normals over the picture, where the display asks for them.
class GuidePass {
public:
    GuidePass(Programs& programs, Meshes& meshes) : m_programs(programs), m_meshes(meshes) {}

    void draw(const ProgramBuild& build, const Display& display, std::span<const Object> objects,
              gl::Inputs inputs, Pacer& pacer);

private:
    void drawNormals(const ProgramBuild& build, std::span<const Object> objects, gl::Inputs& inputs);

    Programs& m_programs;
    Meshes& m_meshes;
};

} // namespace lambent
