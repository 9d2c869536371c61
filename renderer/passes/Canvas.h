#pragma once

#include <QImage>
#include <QSize>

#include <memory>

namespace lambent {

namespace gl {
class Framebuffer;
}

/// A finished 8-bit picture in a GL texture, which contexts that share with the renderer's can show.
/// Made and destroyed with one of them current.
class Canvas {
public:
    Canvas();
    ~Canvas();

    // On the renderer's thread.
    /// Makes it the target of drawing, once whoever showed it last is done with it.
    void beginDrawing(QSize size, const gl::Framebuffer& framebuffer);
    /// Waits until the drawing is done, so that showing it never has to.
    void finishDrawing();
    /// Four bytes a pixel, the bottom row first.
    void read(uchar* pixels) const;
    QImage toImage() const;

    // On any thread, with a sharing context current.
    /// Stretches the picture over `size` pixels of the framebuffer that is bound for drawing.
    void show(QSize size);

private:
    struct Gl;
    std::unique_ptr<Gl> m_gl;
};

} // namespace lambent
