#pragma once

#include "pacing/Slicer.h"

namespace lambent {

/// Depth maps of the lights that cast shadows, for lambent/shadows.glsl. A light's map is redrawn only when it,
/// or something that the casters' shapes depend on, has changed.
class ShadowPass {
public:
    struct Caster {
        SharedProgram program;
        Pacer& pacer;
        /// Set if the program's fragment stage may be slow.
        Slicer* slicer = nullptr;
    };

    ShadowPass();

    /// Sets the shadow uniforms to "none". The passes that draw the maps need that too.
    void setNoShadows(gl::Inputs& inputs) const;

    /// Draws `objects` through `caster` from each of `lights`, and adds the result to `inputs`.
    void update(const Caster& caster, std::span<const Object> objects, std::span<const Light> lights,
                gl::Inputs& inputs);

    /// Draws one depth map, for a shader that brings its own way of reading it. Nothing outside it is in
    /// shadow.
    gl::SharedTexture drawPlainMap(const Caster& caster, std::span<const Object> objects,
                                   const gl::Inputs& inputs, bool compares);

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
    Bounds measure(const Caster& caster, std::span<const Object> objects, const gl::Inputs& inputs) const;
    /// The box around what a parallel view sees within `reach` of its origin.
    Bounds look(const Caster& caster, std::span<const Object> objects, const glm::mat4& view, glm::vec3 reach,
                gl::Inputs inputs) const;
    void draw(const Caster& caster, const Frustum& frustum, std::span<const Object> objects, gl::Inputs inputs);
    void drawDepth(const Caster& caster, std::span<const Object> objects, const gl::Inputs& inputs,
                   const gl::Texture& depth, int layer) const;

    gl::Framebuffer m_framebuffer;
    gl::SharedTexture m_none;
    gl::SharedTexture m_maps;
    gl::SharedTexture m_plainMap;
    DrawKey m_casters;
    Bounds m_bounds;
    std::vector<Frustum> m_drawn;
    int m_drawCount = 0;
};

} // namespace lambent
