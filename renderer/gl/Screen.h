#pragma once

#include "gl/Program.h"

namespace lambent {

/// Runs a fragment shader on every pixel of the viewport, with a vertex shader that makes one large triangle.
class Screen {
public:
    void fill(const gl::Program& program, const gl::Inputs& inputs) const
    {
        program.use(inputs);
        draw();
    }

    /// With the program that is in use.
    void draw() const
    {
        glBindVertexArray(m_noAttributes.name());
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

private:
    gl::VertexArray m_noAttributes;
};

} // namespace lambent
