#include "passes/Canvas.h"

#include "gl/Fence.h"
#include "gl/Texture.h"

#include <optional>

namespace lambent {

struct Canvas::Gl {
    std::optional<gl::Texture> texture;
    std::optional<gl::Fence> shown;
};

Canvas::Canvas() : m_gl(std::make_unique<Gl>()) {}

Canvas::~Canvas() = default;

void Canvas::beginDrawing(QSize size, const gl::Framebuffer& framebuffer)
{
    if (const auto shown = std::exchange(m_gl->shown, std::nullopt))
        shown->wait();
    if (!m_gl->texture || m_gl->texture->layout().size != size)
        m_gl->texture.emplace(gl::TextureLayout{.format = GL_RGBA8, .size = size});
    framebuffer.target(&*m_gl->texture);
}

void Canvas::finishDrawing()
{
    gl::Fence().wait();
}

void Canvas::read(uchar* pixels) const
{
    m_gl->texture->bind();
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
}

QImage Canvas::toImage() const
{
    QImage image(m_gl->texture->layout().size, QImage::Format_RGBX8888);
    read(image.bits());
    return std::move(image).mirrored();
}

void Canvas::show(QSize size)
{
    // Contexts share textures, but not framebuffers.
    const gl::Object<gl::Kind::Framebuffer> reader;
    const auto previous = static_cast<GLuint>(gl::integer(GL_READ_FRAMEBUFFER_BINDING));
    const QSize own = m_gl->texture->layout().size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, reader.name());
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, m_gl->texture->name(), 0);
    glBlitFramebuffer(0, 0, own.width(), own.height(), 0, 0, size.width(), size.height(), GL_COLOR_BUFFER_BIT,
                      own == size ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, previous);
    m_gl->shown.emplace();
}

} // namespace lambent
