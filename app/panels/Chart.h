#pragma once

#include "preview/AnalysisThread.h"

#include <QWidget>

namespace lambent {

/// Draws measured curves, and reads them out under the mouse. The last is the present one, and any other is A.
class Chart : public QWidget {
    Q_OBJECT
public:
    explicit Chart(QWidget* parent);

    void setResult(PlotResult result);
    const PlotResult& result() const { return m_result; }
    /// Empty while the mouse is elsewhere.
    QString readOut() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    bool isPolar() const { return m_result.kind == PlotKind::Lobe; }
    QRectF area() const;
    QPointF toWidget(QPointF point) const;
    /// The measured point nearest to the mouse.
    std::optional<QPointF> pointed(const Plot& plot) const;
    void paintAxes(QPainter& painter) const;
    void paintPolarAxes(QPainter& painter) const;
    void paintCurve(QPainter& painter, const Plot& plot, bool isPresent) const;

    PlotResult m_result;
    QRectF m_range; ///< Its top is the lowest value.
    std::optional<QPointF> m_mouse;
};

} // namespace lambent
