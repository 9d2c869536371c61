#include "viewport/PictureWidget.h"


#include <QBoxLayout>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QPainter>

namespace lambent {
namespace {

/// A plain widget on top, since QPainter on GL would compile shaders of its own and not antialias.
class Overlay : public QWidget {
public:
    Overlay(QWidget* parent, std::function<void(QPainter&)> paint) : QWidget(parent), m_paint(std::move(paint))
    {
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        m_paint(painter);
    }

private:
    std::function<void(QPainter&)> m_paint;
};

} // namespace

PictureWidget::PictureWidget(Preview& preview, QWidget& covered, std::function<void(QPainter&)> paintOverlay)
    : m_preview(preview), m_overlay(new Overlay(this, std::move(paintOverlay)))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    auto* layout = new QVBoxLayout(&covered);
    layout->setContentsMargins({});
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0)
    setAttribute(Qt::WA_DontCreateNativeAncestors);
    layout->addWidget(this);
    setAttribute(Qt::WA_NativeWindow);
#else // A native child would still take its whole window through GL.
    setWindowFlags(Qt::Window | Qt::FramelessWindowHint | Qt::WindowTransparentForInput |
                   Qt::WindowDoesNotAcceptFocus);
    setAttribute(Qt::WA_QuitOnClose, false);
    setAttribute(Qt::WA_ShowWithoutActivating);
    create();
    QWidget* container = createWindowContainer(windowHandle(), &covered);
    container->setAttribute(Qt::WA_TransparentForMouseEvents);
    container->setAcceptDrops(false);
    layout->addWidget(container);
#endif
    connect(&preview, &Preview::frameChanged, this, [this] {
        update();
        updateOverlay();
    });
    connect(this, &QOpenGLWidget::frameSwapped, &preview, &Preview::presented);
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
    m_preview.setSize(pixelSize()); // The pixel ratio can change without a resize.
    if (const auto& canvas = m_preview.frame().canvas) {
        canvas->show(pixelSize());
    } else {
        context()->functions()->glClearColor(0.11F, 0.12F, 0.15F, 1);
        context()->functions()->glClear(GL_COLOR_BUFFER_BIT);
    }
}

void PictureWidget::resizeEvent(QResizeEvent* event)
{
    QOpenGLWidget::resizeEvent(event);
    m_overlay->resize(size());
}

} // namespace lambent
