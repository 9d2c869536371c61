#pragma once

#include "analysis/Arrows.h"
#include "viewport/RenderMessages.h"
#include "viewport/Study.h"

#include <QTransform>

namespace lambent {

/// Those of the probed point, for the scene's light with that index unless the shader has its own.
std::vector<Arrow> arrowsOf(const Study& study, const Frame& frame, int light);
/// Such as "N∠L  41°", for the pairs that lighting is made of, and for each added arrow against N.
QStringList anglesOf(const std::vector<Arrow>& arrows);

/// A study's answers over a frame, in a widget. Both must outlive this.
class StudyOverlay {
public:
    StudyOverlay(const Study& study, const Frame& frame, QSizeF size);

    bool isSideBySide() const { return compares(Comparison::SideBySide); }
    bool isOnWipe(QPointF point) const;
    /// A point of the widget as Questions::probe; empty where the present picture does not show.
    std::optional<QPointF> inPicture(QPointF point) const;

    /// What goes under the lights' gizmos, and what goes over them.
    void paintPictures(QPainter& painter) const;
    void paintMarks(QPainter& painter, int light) const;

private:
    bool compares(Comparison way) const;
    /// From the whole widget to where A (0) or B (1) is drawn.
    QTransform placeOf(int side) const;
    /// The part of the widget that shows it.
    QRectF windowOf(int side) const;
    void paintProbe(QPainter& painter, int light) const;
    void paintOddLegend(QPainter& painter) const;

    const Study& m_study;
    const Answers& m_answers;
    const Frame& m_frame;
    QRectF m_rect;
};

} // namespace lambent
