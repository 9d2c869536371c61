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
    const GLenum channels = layout.format == GL_DEPTH_COMPONENT24 ? GL_DEPTH_COMPONENT : GL_RGBA;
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
                             channels, GL_FLOAT, nullptr);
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
                    image.format() == QImage::Format_RGBA32FPx4 ? GL_FLOAT : GL_UNSIGNED_BYTE,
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
    glBindFramebuffer(GL_FRAMEBUFFER, m_object.name());
    std::vector<GLenum> outputs(color ? static_cast<size_t>(location) + 1 : 1, GL_NONE);
    outputs.back() = GL_COLOR_ATTACHMENT1;
    outputs.front() = static_cast<GLenum>(integer(GL_DRAW_BUFFER0));
    attach(GL_COLOR_ATTACHMENT1, color, 0, 0);
    glDrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
}

void Framebuffer::copy(const Texture& from, const Texture& to) const
{
    QRect shared({}, to.layout().size.boundedTo(from.layout().size));
    if (glIsEnabled(GL_SCISSOR_TEST)) {
        std::array<GLint, 4> box{};
        glGetIntegerv(GL_SCISSOR_BOX, box.data());
        shared &= QRect(box[0], box[1], box[2], box[3]);
    }
    target(&from);
    to.bind();
    glCopyTexSubImage2D(GL_TEXTURE_2D, 0, shared.x(), shared.y(), shared.x(), shared.y(), shared.width(),
                        shared.height());
}

void Framebuffer::target(const Texture* color, const Texture* depth, int layer, int level) const
{
    glBindFramebuffer(GL_FRAMEBUFFER, m_object.name());
    attach(GL_COLOR_ATTACHMENT0, color, layer, level);
    attach(GL_COLOR_ATTACHMENT1, nullptr, 0, 0);
    attach(GL_DEPTH_ATTACHMENT, depth, layer, level);
    glDrawBuffer(color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    glReadBuffer(color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    const QSize size = sizeAt((color ? color : depth)->layout().size, level);
    glViewport(0, 0, size.width(), size.height());
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw Failure(
            {},
            QString("the driver cannot draw a picture of %1 by %2 pixels").arg(size.width()).arg(size.height()),
            "driver");
}

} // namespace lambent::gl
