#pragma once

#include "passes/BakePass.h"
#include "passes/BufferPass.h"
#include "passes/EnvironmentPass.h"
#include "passes/Feeder.h"
#include "passes/GuidePass.h"
#include "passes/Renderer.h"
#include "passes/ShadowPass.h"
#include "passes/TracePass.h"

namespace lambent {

/// Draws the scene with the user's program into a floating-point picture, after the passes that feed it.
class SurfacePass {
public:
    explicit SurfacePass(Programs& programs) : m_programs(programs) {}

    /// Throws Failure for an endless loop, or if the driver cannot make a picture of that size.
    DrawReport draw(const Build& build, const Snapshot& snapshot, const View& view, const Slicing& slicing,
                    Pace& pace, Feedback& feedback);

    /// `pixel` counts from the top left.
    Trace trace(const TracedBuild& build, const Snapshot& snapshot, const View& view, QPoint pixel,
                const Slicing& slicing, Feedback& feedback);

    Recording record(const Build& build, const Snapshot& snapshot, const View& view);

    /// What draw() made; multisampled if it was antialiased.
    const gl::SharedTexture& picture() const { return m_picture; }

    int shadowDraws() const { return m_shadows.drawCount(); }
    int bakes() const { return m_bake.bakeCount(); }

private:
    /// What the parts of one picture share.
    struct Work {
        const Build& build;
        const Scene& scene;
        const View& view;
        Slicer& slicer;
        Feeder& feeder;
        std::span<Object> objects;
        DrawReport report;
        SharedProgram backdrop;
    };

    /// Runs the passes that feed the program, and then `use`.
    DrawReport prepare(const Build& build, const Snapshot& snapshot, const View& view, const Slicing& slicing,
                       Pace& pace, Feedback& feedback, const std::function<void(Work&, gl::Inputs&)>& use);
    void paint(Work& work, gl::Inputs& inputs, const Snapshot& snapshot);
    void castShadows(Work& work, const glsl::Reads& reads, std::span<const Light> lights, gl::Inputs& inputs);
    /// Returns the depth buffer.
    gl::SharedTexture choosePicture(const View& view);
    void drawPane(const Work& work, const Pane& pane, gl::Inputs& inputs);

    Programs& m_programs;
    Meshes m_meshes;
    Textures m_textures;
    ShadowPass m_shadows;
    BakePass m_bake{m_programs};
    EnvironmentPass m_environment{m_programs, m_textures};
    GuidePass m_guides{m_programs, m_meshes};
    LoopWatch m_loops{m_programs};
    BufferPass m_buffers{m_programs, m_textures, m_environment, m_loops};
    TracePass m_tracer;
    Screen m_screen;
    gl::Framebuffer m_framebuffer;
    RecentCache<gl::TextureLayout, gl::Texture> m_targets{4};
    gl::SharedTexture m_picture;
};

} // namespace lambent
