#pragma once

#include "analysis/Arrows.h"
#include "preview/Inspection.h"
#include "preview/RenderMessages.h"

#include <QTransform>

namespace lambent {

/// Those of the probed point, for the scene's light with that index unless the shader has its own.
std::vector<Arrow> arrowsOf(const Inspection& inspection, const Frame& frame, int light);
/// Such as "N∠L  41°", for the pairs that lighting is made of, and for each added arrow against N.
QStringList anglesOf(const std::vector<Arrow>& arrows);

/// An inspection's answers over a frame, in a widget. Both must outlive this.
class InspectionOverlay {
public:
    InspectionOverlay(const Inspection& inspection, const Frame& frame, QSizeF size);

    bool isSideBySide() const { return compares(Comparison::SideBySide); }
    bool isOnWipe(QPointF point) const;
    /// A point of the widget as Questions::probe; empty where the present picture does not show.
    std::optional<QPointF> inPicture(QPointF point) const;

    /// What goes under the lights' gizmos, and what goes over them.
    void paintPictures(QPainter& painter) const;
    void paintMarks(QPainter& painter, int light) const;

private:
    bool compares(Comparison way) const;
    /// Maps the whole widget onto the part where picture A (0) or B (1) is drawn.
    QTransform placeOf(int side) const;
    /// The part of the widget that shows it.
    QRectF windowOf(int side) const;
    void paintProbe(QPainter& painter, int light) const;
    void paintOddLegend(QPainter& painter) const;

    const Inspection& m_inspection;
    const Answers& m_answers;
    const Frame& m_frame;
    QRectF m_rect;
};

} // namespace lambent
