#pragma once

#include "preview/Selection.h"
#include "viewport/InspectionOverlay.h"
#include "viewport/LightGizmos.h"
#include "viewport/PictureWidget.h"

namespace lambent {

/// Shows the preview's frame, and turns the mouse into moves of the camera and the lights.
class Viewport : public QWidget {
    Q_OBJECT
public:
    Viewport(Document& document, Preview& preview, Selection& selection, QWidget* parent = nullptr);

    PictureWidget& pictureWidget() { return *m_picture; }
    void frameScene();
    void setShowsLights(bool shown);

    /// Of the frame that is shown, so that they never run ahead of it. Empty while they are hidden.
    std::optional<LightGizmos> gizmos() const;

Q_SIGNALS:
    void lightPicked();

protected:
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Label {
        QString text;
        QRectF area;
        Qt::Alignment alignment;
        bool warns = false;

        bool operator==(const Label&) const = default;
    };
    struct Drag {
        QPointF start;
        Scene scene;
        bool pans = false;
        std::optional<LightHandle> handle;
        bool wipes = false;
        bool hasMoved = false;
    };

    /// Tells the shader, if it reads the mouse.
    void followMouse(const QMouseEvent& event);
    std::vector<Label> labels() const;
    void makePicture();
    void followLabels();
    void paintOverlay(QPainter& painter) const;
    QRegion overlayReach() const;
    InspectionOverlay studyOverlay() const { return {m_preview.inspection(), m_preview.frame(), size()}; }
    void probeAt(std::optional<QPointF> point);

    Document& m_document;
    Preview& m_preview;
    Selection& m_selection;
    std::optional<PictureWidget> m_picture;
    std::vector<Label> m_labels; ///< The labels that were last shown.
    std::optional<Drag> m_drag;
    std::optional<QPointF> m_probeBeforeClick; ///< Which may be the first of two.
    bool m_showsLights = true;
};

} // namespace lambent
