#pragma once

#include "passes/PixelHistory.h"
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
        PixelPlace place;
        const Slicing& slicing;
        Cull cull = Cull::None;
        /// Which of the fragments at the pixel to follow, in the order of drawing. Otherwise it is the nearest.
        std::optional<int> ordinal;
    };

    Trace trace(Job job);

private:
    /// Draws the run again into a slot of the picture.
    using Repeat = std::function<void(QPoint slot)>;
    /// Primitives of one part, numbered through its instances.
    struct Range {
        const Part& part;
        size_t first = 0;
        size_t count = 0;
    };

    /// `count` values, for each of which `choose` sets the uniforms.
    std::vector<glm::vec4> collect(int count, const std::function<void(int)>& choose, const Repeat& repeat,
                                   const Job& job);
    /// Fills in the events, and returns the color.
    glm::vec4 readRun(Run& run, const gl::Program& program, const Repeat& repeat, const Job& job);
    /// The header of the run that shows, if any does.
    std::optional<glm::vec4> findFront(Job& job);

    // These expect the program to be in use, and the part's mesh to be bound.
    static Repeat repeatOf(const Range& range, const Job& job);
    /// The depth at which those primitives cover the pixel; negative if they do not.
    float depthOf(const Range& range, const Job& job);
    int countFragments(const Range& range, Job job);
    /// Finds the primitive that gives the fragment, by halving, and returns the range that ends with it. The
    /// job's ordinal then counts within that range. gl_PrimitiveID does not tell the instance, and behind a
    /// geometry or tessellation stage it is up to the shader or the driver.
    Range search(const Range& all, Job& job);
    void tracePrimitive(Trace& trace, const Object& object, const Range& drawn, Job& job);

    gl::Framebuffer m_framebuffer;
    std::optional<gl::Texture> m_picture;
    std::optional<gl::Texture> m_depth;
};

} // namespace lambent
