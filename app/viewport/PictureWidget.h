#pragma once

#include "viewport/Preview.h"

#include <QOpenGLWidget>

namespace lambent {

/// Shows the preview's frame under an overlay, and leaves all input to the widget that it covers. It is a
/// window of its own inside that widget's, or Qt would compose the whole of that through GL at each keystroke.
class PictureWidget : public QOpenGLWidget {
public:
    PictureWidget(Preview& preview, QWidget& covered, std::function<void(QPainter&)> paintOverlay);

    /// Without the overlay; null if there is none.
    QImage picture();
    void updateOverlay() { m_overlay->update(); }

protected:
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QSize pixelSize() const { return size() * devicePixelRatioF(); }

    Preview& m_preview;
    QWidget* m_overlay;
};

} // namespace lambent
