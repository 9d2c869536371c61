#include "gl/Texture.h"

#include "base/Diagnostic.h"

#include <bit>

namespace lambent::gl {
namespace {

GLenum imageTarget(GLenum target, int face)
{
    return target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(face) : target;
}

QSize sizeAt(QSize size, int level)
{
    return {std::max(size.width() >> level, 1), std::max(size.height() >> level, 1)};
}

void attach(GLenum point, const Texture* texture, int layer, int level)
{
    if (!texture)
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_2D, 0, 0);
    else if (texture->layout().target == GL_TEXTURE_2D_ARRAY)
        glFramebufferTextureLayer(GL_FRAMEBUFFER, point, texture->name(), level, layer);
    else
        glFramebufferTexture2D(GL_FRAMEBUFFER, point, imageTarget(texture->layout().target, layer),
                               texture->name(), level);
}

} // namespace

Texture::Texture(const TextureLayout& layout) : m_layout(layout)
{
    bind();
    if (layout.target == GL_TEXTURE_2D_MULTISAMPLE) {
        glTexImage2DMultisample(layout.target, layout.layers, layout.format, layout.size.width(),
                                layout.size.height(), GL_TRUE);
        return;
    }
    const bool hasStencil = layout.format == GL_DEPTH24_STENCIL8;
    const GLenum channels = hasStencil ? GL_DEPTH_STENCIL : layout.isDepth() ? GL_DEPTH_COMPONENT : GL_RGBA;
    const auto format = static_cast<GLint>(layout.format);
    for (int level = 0; level < layout.levels; ++level) {
        const QSize size = sizeAt(layout.size, level);
        if (layout.target == GL_TEXTURE_1D)
            glTexImage1D(layout.target, level, format, size.width(), 0, channels, GL_FLOAT, nullptr);
        else if (layout.target == GL_TEXTURE_2D_ARRAY || layout.target == GL_TEXTURE_3D ||
                 layout.target == GL_TEXTURE_CUBE_MAP_ARRAY)
            glTexImage3D(layout.target, level, format, size.width(), size.height(), layout.layers, 0, channels,
                         GL_FLOAT, nullptr);
        else
            for (int face = 0; face < (layout.target == GL_TEXTURE_CUBE_MAP ? cubeFaces : 1); ++face)
                glTexImage2D(imageTarget(layout.target, face), level, format, size.width(), size.height(), 0,
                             channels, hasStencil ? GL_UNSIGNED_INT_24_8 : GL_FLOAT, nullptr);
    }
    set(GL_TEXTURE_MAX_LEVEL, layout.levels - 1);
    set(GL_TEXTURE_MIN_FILTER, layout.levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    set(GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    set(GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void Texture::set(GLenum parameter, GLint value) const
{
    bind();
    glTexParameteri(m_layout.target, parameter, value);
}

void Texture::upload(const QImage& image, int face) const
{
    bind();
    glTexSubImage2D(imageTarget(m_layout.target, face), 0, 0, 0, image.width(), image.height(), GL_RGBA,
                    image.format() == QImage::Format_RGBA32FPx4 ? GL_FLOAT
                    : image.format() == QImage::Format_RGBA64   ? GL_UNSIGNED_SHORT
                                                                : GL_UNSIGNED_BYTE,
                    image.constBits());
}

void Texture::makeMipmaps() const
{
    bind();
    glGenerateMipmap(m_layout.target);
}

SharedTexture makeTexture(const TextureLayout& layout)
{
    return std::make_shared<const Texture>(layout);
}

int levelsFor(QSize size)
{
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width(), size.height()))));
}

void Framebuffer::setSecondTarget(int location, const Texture* color) const
{
    const GLenum point = GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(location);
    glBindFramebuffer(GL_FRAMEBUFFER, m_object.name());
    attach(point, color, 0, 0);
    m_outputs.at(static_cast<size_t>(location)) = color ? point : GL_NONE;
    glDrawBuffers(static_cast<GLsizei>(m_outputs.size()), m_outputs.data());
}

void Framebuffer::copy(const Texture& from, const Texture& to) const
{
    const QSize shared = to.layout().size.boundedTo(from.layout().size);
    blit(from, shared, to, shared);
}

void Framebuffer::stretch(const Texture& from, const Texture& to) const
{
    blit(from, from.layout().size, to, to.layout().size);
}

void Framebuffer::blit(const Texture& from, QSize fromSize, const Texture& to, QSize toSize) const
{
    const bool isDepth = from.layout().isDepth();
    const GLenum point = isDepth ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0;
    isDepth ? target(nullptr, &to) : target(&to);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, m_reader.name());
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, point, from.layout().target, from.name(), 0);
    glReadBuffer(isDepth ? GL_NONE : GL_COLOR_ATTACHMENT0);
    glBlitFramebuffer(0, 0, fromSize.width(), fromSize.height(), 0, 0, toSize.width(), toSize.height(),
                      isDepth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, point, GL_TEXTURE_2D, 0, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, m_object.name());
}

void Framebuffer::clear(const Texture& texture, glm::vec4 color) const
{
    const bool isDepth = texture.layout().isDepth();
    isDepth ? target(nullptr, &texture) : target(&texture);
    glClearColor(color.r, color.g, color.b, color.a);
    glClear(isDepth ? GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT : GL_COLOR_BUFFER_BIT);
}

void Framebuffer::target(const Texture* color, const Texture* depth, int layer, int level) const
{
    attachAll({&color, 1}, depth, layer, level);
}

void Framebuffer::target(std::span<const Texture* const> colors, const Texture* depth) const
{
    attachAll(colors, depth, 0, 0);
}

void Framebuffer::attachAll(std::span<const Texture* const> colors, const Texture* depth, int layer,
                            int level) const
{
    glBindFramebuffer(GL_FRAMEBUFFER, m_object.name());
    const Texture* any = depth;
    for (GLenum location = 0; location < m_outputs.size(); ++location) {
        const Texture* color = location < colors.size() ? colors[location] : nullptr;
        if (color || m_outputs[location] != GL_NONE)
            attach(GL_COLOR_ATTACHMENT0 + location, color, layer, level);
        m_outputs[location] = color ? GL_COLOR_ATTACHMENT0 + location : GL_NONE;
        any = color ? color : any;
    }
    attach(GL_DEPTH_ATTACHMENT, depth, layer, level);
    attach(GL_STENCIL_ATTACHMENT, depth && depth->layout().format == GL_DEPTH24_STENCIL8 ? depth : nullptr, 0,
           0);
    glDrawBuffers(static_cast<GLsizei>(m_outputs.size()), m_outputs.data());
    glReadBuffer(m_outputs.front());
    const QSize size = sizeAt(any->layout().size, level);
    glViewport(0, 0, size.width(), size.height());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Failure(
            {},
            QString("the driver cannot draw a picture of %1 by %2 pixels").arg(size.width()).arg(size.height()),
            "driver");
}

} // namespace lambent::gl
