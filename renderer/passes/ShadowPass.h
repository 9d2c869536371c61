#pragma once

#include "pacing/Slicer.h"
#include "scene/Pose.h"

namespace lambent {

/// Depth maps of the lights that cast shadows, for lambent/shadows.glsl. A light's map is redrawn only when it,
/// or something that the casters' shapes depend on, has changed.
class ShadowPass {
public:
    /// Objects with the program that gives them their shape. A floor is the last of them.
    struct Caster {
        SharedProgram program;
        std::vector<Object> objects;
        gl::Inputs inputs;
        Pacer& pacer;
        /// Set if the program's fragment stage may be slow.
        Slicer* slicer = nullptr;
        bool staysInBounds = false; ///< Its stages are known to leave each vertex where the mesh has it.
    };

    using Casters = std::span<const Caster>;

    ShadowPass();

    /// Sets the shadow uniforms to "none". The passes that draw the maps need that too.
    void setNoShadows(gl::Inputs& inputs) const;

    /// Draws the casters from each of `lights`, and adds the result to `inputs`.
    void update(Casters casters, std::span<const Light> lights, gl::Inputs& inputs);

    /// Draws one depth map, for a shader that brings its own way of reading it. Nothing outside it is in
    /// shadow.
    gl::SharedTexture drawPlainMap(Casters casters, const Viewpoint& viewpoint, bool compares);

    int drawCount() const { return m_drawCount; }

private:
    /// How one light looks at the casters.
    struct Frustum {
        int layer = 0;
        bool cube = false; ///< Six layers; `view` only moves the light to the origin.
        glm::mat4 view{1};
        glm::mat4 projection{1};

        bool operator==(const Frustum&) const = default;
    };

    static Frustum frustumOf(const Light& light, const Bounds& casters);
    Bounds measure(Casters casters) const;
    /// The box around what a parallel view sees within `reach` of its origin.
    Bounds look(Casters casters, const glm::mat4& view, glm::vec3 reach) const;
    void draw(Casters casters, const Frustum& frustum);
    void drawDepth(Casters casters, const Viewpoint& viewpoint, const gl::Texture& depth, int layer) const;

    gl::Framebuffer m_framebuffer;
    gl::SharedTexture m_none;
    gl::SharedTexture m_maps;
    gl::SharedTexture m_plainMap;
    std::vector<DrawKey> m_casters;
    Bounds m_bounds;
    std::vector<Frustum> m_drawn;
    int m_drawCount = 0;
};

} // namespace lambent
