#pragma once

#include "gl/Screen.h"
#include "gl/Texture.h"
#include "inputs/Objects.h"
#include "pacing/Pacing.h"
#include "passes/Trace.h"

namespace lambent {

/// Reads a trace out of the driver. A run can show one vec4, so the same pixel is run once for each: every time
/// with the viewport moved, so that it lands in another place of one small picture.
class TracePass {
public:
    struct Job {
        const ProgramBuild& fragment;
        const ProgramBuild* vertex; ///< Null if the vertex stage is not traced.
        std::span<const Object> objects;
        gl::Inputs inputs;
        QRect viewport; ///< From the bottom left, as is the pixel.
        QPoint pixel;
        const Slicing& slicing;
    };

    Trace trace(Job job);

private:
    /// Draws the run again into a slot of the picture.
    using Repeat = std::function<void(QPoint slot)>;

    /// `count` values, for each of which `choose` sets the uniforms.
    std::vector<glm::vec4> collect(int count, const std::function<void(int)>& choose, const Repeat& repeat,
                                   const Job& job);
    /// Fills in the events, and returns the color.
    glm::vec4 readRun(Run& run, const gl::Program& program, const Repeat& repeat, const Job& job);
    static void place(const gl::Program& program, QPoint slot, const Job& job);
    /// The header of the run that shows, if any does.
    std::optional<glm::vec4> findFront(Job& job);

    // These expect the program to be in use, and the part's mesh to be bound.
    /// The depth at which those triangles cover the pixel; negative if they do not.
    float depthOf(const Part& triangles, const Job& job);
    /// Finds the mesh's triangle that gives the pixel, by halving. Behind a geometry or tessellation stage,
    /// gl_PrimitiveID does not tell: it is up to the shader in one case, and drivers differ in the other.
    size_t searchForTriangle(const Part& part, const Job& job);
    void traceTriangle(Trace& trace, const Object& object, const Part& part, size_t index, Job& job);

    gl::Framebuffer m_framebuffer;
    Screen m_screen;
    std::optional<gl::Texture> m_picture;
    std::optional<gl::Texture> m_depth;
};

} // namespace lambent
