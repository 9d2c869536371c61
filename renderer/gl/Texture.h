#pragma once

#include "gl/Objects.h"

#include <QImage>

#include <glm/vec4.hpp>

#include <array>
#include <memory>
#include <span>

namespace lambent::gl {

struct TextureLayout {
    GLenum target = GL_TEXTURE_2D;
    GLenum format = GL_RGBA16F;
    QSize size;
    int layers = 1; ///< For a multisampled texture, its samples.
    int levels = 1;

    bool isDepth() const { return format == GL_DEPTH_COMPONENT24 || format == GL_DEPTH24_STENCIL8; }
    bool operator==(const TextureLayout&) const = default;
};

/// Starts out filtered linearly and clamped. Constructing or changing one leaves it bound.
class Texture {
public:
    explicit Texture(const TextureLayout& layout);

    GLuint name() const { return m_object.name(); }
    const TextureLayout& layout() const { return m_layout; }

    void bind() const { glBindTexture(m_layout.target, name()); }
    void set(GLenum parameter, GLint value) const;
    /// The image's first row becomes row 0. `face` is for cube maps.
    void upload(const QImage& image, int face = 0) const;
    void makeMipmaps() const;

private:
    Object<Kind::Texture> m_object;
    TextureLayout m_layout;
};

using SharedTexture = std::shared_ptr<const Texture>;

inline constexpr int cubeFaces = 6;

SharedTexture makeTexture(const TextureLayout& layout);
int levelsFor(QSize size);

class Framebuffer {
public:
    /// Draws into these from now on, over their whole size. Either may be null. `layer` picks a cube's face or
    /// an array's layer. Throws Failure if the driver cannot.
    void target(const Texture* color, const Texture* depth = nullptr, int layer = 0, int level = 0) const;
    /// The same with a texture, or null, for each location of the fragment shader's outputs. There must be one.
    void target(std::span<const Texture* const> colors, const Texture* depth) const;
    /// Call after target(). The fragment output at `location` then goes into `color`, or nowhere if that is
    /// null.
    void setSecondTarget(int location, const Texture* color) const;
    /// Copies the pixels that both textures have, within the scissor rectangle if there is one. The samples of
    /// a multisampled one are averaged. Depth textures must have a stencil. Changes the target.
    void copy(const Texture& from, const Texture& to) const;
    /// Stretches the whole of one color texture over another. Changes the target.
    void stretch(const Texture& from, const Texture& to) const;
    /// Fills a color texture with that color, or a depth texture with the farthest depth. Changes the target.
    void clear(const Texture& texture, glm::vec4 color = {}) const;

private:
    void attachAll(std::span<const Texture* const> colors, const Texture* depth, int layer, int level) const;
    void blit(const Texture& from, QSize fromSize, const Texture& to, QSize toSize) const;

    Object<Kind::Framebuffer> m_object;
    Object<Kind::Framebuffer> m_reader;
    mutable std::array<GLenum, 8> m_outputs{}; ///< The attachment that each output goes to, or GL_NONE.
};

} // namespace lambent::gl
