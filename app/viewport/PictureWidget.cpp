#include "viewport/PictureWidget.h"

#include "platform/Display.h"

#include <QGuiApplication>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QPaintEvent>
#include <QPainter>

namespace lambent {

/// A plain widget on top, since QPainter on GL would compile shaders of its own and not antialias.
class PictureWidget::Glass : public QWidget {
public:
    Glass(QWidget* parent, Overlay overlay) : QWidget(parent), m_overlay(std::move(overlay)) {}

    /// Returns whether it has anything to show.
    bool refresh()
    {
        const QRegion reach = m_overlay.reach();
        update(m_painted + reach);
        return !reach.isEmpty();
    }

protected:
    void paintEvent(QPaintEvent* event) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        m_overlay.paint(painter);
        m_painted = m_painted - event->region() + m_overlay.reach();
    }

private:
    Overlay m_overlay;
    QRegion m_painted;
};

PictureWidget::PictureWidget(Preview& preview, QWidget& covered, Overlay overlay)
    : m_preview(preview), m_covered(covered), m_glass(new Glass(this, std::move(overlay)))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    if (allowsNativeChildWindows())
        becomeWindowInside(covered);
    else
        setParent(&covered);
    m_holder->hide(); // Composing it empty would hold up the first picture.
    connect(&preview, &Preview::frameChanged, this, [this] {
        update();
        updateOverlay();
    });
    connect(this, &QOpenGLWidget::resized, this, [this] { m_textureSize = size() * devicePixelRatioF(); });
    connect(this, &QOpenGLWidget::frameSwapped, &preview, &Preview::presented);
}

void PictureWidget::becomeWindowInside(QWidget& covered)
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
    setParent(&covered);
    setAttribute(Qt::WA_NativeWindow);
#else // A native child would still take its whole window through GL.
    setWindowFlags(Qt::Window | Qt::FramelessWindowHint | Qt::WindowTransparentForInput |
                   Qt::WindowDoesNotAcceptFocus);
    setAttribute(Qt::WA_QuitOnClose, false);
    setAttribute(Qt::WA_ShowWithoutActivating);
    create();
    m_holder = createWindowContainer(windowHandle(), &covered);
    m_holder->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_holder->setAcceptDrops(false);
#endif
}

void PictureWidget::followSize()
{
    m_preview.setSize(m_covered.size() * m_covered.devicePixelRatioF());
    m_holder->resize(m_covered.size());
    resize(m_covered.size()); // It would hear of it from the X server, after one paint at the old size.
}

void PictureWidget::updateOverlay()
{
    if (m_glass->refresh() || m_preview.frame().canvas)
        m_holder->show();
}

QImage PictureWidget::picture()
{
    if (!m_preview.frame().canvas || !isValid())
        return {};
    makeCurrent();
    return m_preview.frame().canvas->toImage();
}

void PictureWidget::paintGL()
{
    m_preview.setSize(m_covered.size() * devicePixelRatioF()); // The ratio can change without a resize.
    if (const auto& canvas = m_preview.frame().canvas) {
        canvas->show(size() * devicePixelRatioF());
    } else {
        context()->functions()->glClearColor(0.11F, 0.12F, 0.15F, 1);
        context()->functions()->glClear(GL_COLOR_BUFFER_BIT);
    }
}

void PictureWidget::resizeEvent(QResizeEvent* event)
{
    // Qt would make a new texture of the same size, and go on showing the old one's name. That is black
    // whenever another thread has taken the name, or freed a lower one.
    if (!size().isEmpty() && size() * devicePixelRatioF() != m_textureSize)
        QOpenGLWidget::resizeEvent(event);
    m_glass->resize(size());
}

} // namespace lambent
