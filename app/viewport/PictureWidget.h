#pragma once

#include "preview/Preview.h"

#include <QOpenGLWidget>

namespace lambent {

/// Shows the preview's frame under an overlay, and leaves all input to the widget that it covers. On X11 it is
/// a window of its own inside that widget's, or Qt would compose the whole of that through GL at each
/// keystroke.
class PictureWidget : public QOpenGLWidget {
public:
    struct Overlay {
        std::function<void(QPainter&)> paint;
        /// Returns the region that the overlay would paint now. Only that much has to go to the driver again.
        std::function<QRegion()> reach;
    };

    PictureWidget(Preview& preview, QWidget& covered, Overlay overlay);

    /// The picture without the overlay. It is null if nothing has been drawn.
    QImage picture();
    void followSize();
    void updateOverlay();

protected:
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    class Glass;

    void becomeWindowInside(QWidget& covered);

    Preview& m_preview;
    const QWidget& m_covered;
    Glass* m_glass;
    QSize m_textureSize;
    QWidget* m_holder = this; ///< What stands for it among the widgets.
};

} // namespace lambent
