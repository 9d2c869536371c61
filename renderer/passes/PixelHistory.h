#pragma once

#include "passes/ReadyPass.h"

namespace lambent {

/// Where a pixel is in a pass. Both count from the bottom left.
struct PixelPlace {
    QRect viewport;
    QPoint pixel;

    /// Moves the viewport so that the pixel lands in `slot` of the bound target, and keeps to that one pixel.
    /// Returns the value for glsl::pixelGridUniform.
    glm::vec3 moveTo(QPoint slot) const;
    /// The nearest to the origin that has the pixel's place among the four that derivatives are taken from.
    QPoint firstSlot() const { return {pixel.x() % 2, pixel.y() % 2}; }
};

/// While this lives, only the fragment with that number among those drawn at a pixel gets through, whatever its
/// depth. The stencil buffer counts them, and must begin at zero.
class NthFragment {
public:
    explicit NthFragment(int ordinal);

private:
    gl::Enabled m_stencil{GL_STENCIL_TEST};
};

/// Finds the fragments that an object gives one pixel, with its program as it is.
class PixelHistory {
public:
    /// Of more than this at one pixel, only the last are listed.
    static constexpr int mostFragments = 24;

    struct Fragment {
        glm::vec4 color{0};
        float depth = 1;
        std::optional<int> ordinal; ///< For a solid batch, only the nearest is found, and it has none.
    };

    /// They are in the order of drawing.
    std::vector<Fragment> fragmentsOf(const Batch& batch, const Object& object, gl::Inputs inputs,
                                      const PixelPlace& place);

private:
    gl::Framebuffer m_framebuffer;
    std::optional<gl::Texture> m_color;
    std::optional<gl::Texture> m_depth;
};

} // namespace lambent
