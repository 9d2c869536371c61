#pragma once

#include "gl/Screen.h"
#include "inputs/Textures.h"
#include "inputs/View.h"
#include "pacing/Pacer.h"
#include "programs/Programs.h"
#include "programs/Snapshot.h"

namespace lambent {

/// The environment as cube maps, for lambent/environment.glsl. Each is made when a program first reads it.
class EnvironmentPass {
public:
    EnvironmentPass(Programs& programs, Textures& textures) : m_programs(programs), m_textures(textures) {}

    /// Adds to `inputs` what `reader` uses of the environment. Its own samplerCube uniforms get the sharp one.
    Diagnostics feed(const gl::Program& reader, const glsl::Inputs& bound, const Snapshot& snapshot,
                     gl::Inputs& inputs, Pacer& pacer);

private:
    struct Maps {
        gl::SharedTexture sharp;
        gl::SharedTexture diffuse;
        gl::SharedTexture glossy;
    };

    gl::SharedTexture makeSharp(const QString& source, const std::vector<QImage>& pictures, bool decode,
                                Pacer& pacer);
    gl::SharedTexture convolve(const gl::SharedTexture& sharp, int side, int levels, Pacer& pacer);
    void drawFaces(const gl::Texture& cube, int level, const QString& shader, gl::Inputs inputs, Pacer& pacer);
    const gl::SharedTexture& reflectance();

    Programs& m_programs;
    Textures& m_textures;
    gl::Framebuffer m_framebuffer;
    Screen m_screen;
    RecentCache<std::tuple<QString, std::vector<qint64>, bool>, Maps> m_maps{3};
    gl::SharedTexture m_reflectance;
};

} // namespace lambent
