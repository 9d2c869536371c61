#include "panels/Chart.h"

#include <QMouseEvent>
#include <QPainter>
#include <QtMath>

namespace lambent {
namespace {

constexpr QRgb presentColor = 0xe89417;
constexpr QRgb pinnedColor = 0x4f9be8;

/// 1, 2 or 5 times a power of ten, so that at most five fill the span.
double tickStep(double span)
{
    const double power = std::pow(10, std::floor(std::log10(span / 5)));
    for (const double factor : {1, 2, 5})
        if (span / (factor * power) <= 5)
            return factor * power;
    return 10 * power;
}

QRectF rangeOf(const PlotResult& result)
{
    double reach = 0;
    double low = 0;
    double high = 0.01;
    for (const Plot& plot : result.plots) {
        for (const QPointF& point : plot.points) {
            reach = std::max(reach, plot.points.last().x());
            // Close to the light, some curves have no bound, which would flatten all the rest.
            if (std::isfinite(point.y()) &&
                (result.kind != PlotKind::Falloff || point.x() > 0.08 * reach || std::abs(point.y()) < 1.5)) {
                low = std::min(low, point.y());
                high = std::max(high, point.y());
            }
        }
    }
    const double step = tickStep(high - low);
    low = result.kind == PlotKind::Lobe ? 0 : std::floor(low / step + 1e-3) * step;
    return {QPointF(0, low), QPointF(reach, std::ceil(high / step - 1e-3) * step)};
}

void paintText(QPainter& painter, QPointF anchor, Qt::Alignment side, const QString& text)
{
    painter.drawText(QRectF(anchor, anchor), static_cast<int>(side) | Qt::TextDontClip, text);
}

QPen gridPen(const QPalette& palette, float opacity)
{
    QColor color = palette.color(QPalette::Text);
    color.setAlphaF(opacity);
    return {color, 1};
}

} // namespace

Chart::Chart(QWidget* parent) : QWidget(parent)
{
    setMouseTracking(true);
    setMinimumHeight(110);
    setAccessibleName("Plot");
}

void Chart::setResult(PlotResult result)
{
    m_result = std::move(result);
    m_range = rangeOf(m_result);
    update();
}

QRectF Chart::area() const
{
    const double line = fontMetrics().height();
    QRectF room = QRectF(rect()).adjusted(isPolar() ? line : (m_range.height() < 0.05 ? 2.7 : 2.2) * line,
                                          (isPolar() ? 2.4 : 1.7) * line, -line, -2.3 * line);
    if (isPolar()) {
        const double radius = std::min(room.width() / 2, room.height());
        room = {room.center().x() - radius, room.center().y() - radius / 2, 2 * radius, radius};
    }
    return room;
}

QPointF Chart::toWidget(QPointF point) const
{
    const QRectF room = area();
    const double share =
        std::clamp((point.y() - m_range.top()) / m_range.height(), isPolar() ? 0.0 : -10.0, 10.0);
    if (isPolar())
        return QPointF(room.center().x(), room.bottom()) +
               QLineF::fromPolar(share * room.height(), 90 - point.x()).p2();
    return {room.left() + point.x() / m_range.width() * room.width(), room.bottom() - share * room.height()};
}

std::optional<QPointF> Chart::pointed(const Plot& plot) const
{
    if (!m_mouse || plot.points.empty())
        return std::nullopt;
    const QRectF room = area();
    const double x =
        isPolar()
            ? qRadiansToDegrees(std::atan2(m_mouse->x() - room.center().x(), room.bottom() - m_mouse->y()))
            : (m_mouse->x() - room.left()) / room.width() * m_range.width();
    return std::ranges::min(plot.points, {}, [x](QPointF point) { return std::abs(point.x() - x); });
}

QString Chart::readOut() const
{
    QString text;
    for (const Plot& plot : m_result.plots) {
        const auto point = pointed(plot);
        if (point && text.isEmpty())
            text = QString("At %1%2:")
                       .arg(point->x(), 0, 'g', 3)
                       .arg(m_result.kind == PlotKind::Falloff ? "" : "°");
        if (point)
            text += QString("  %1%2")
                        .arg(m_result.plots.size() == 1        ? ""
                             : &plot == &m_result.plots.back() ? "B "
                                                               : "A ")
                        .arg(point->y(), 0, 'g', 3);
    }
    return text;
}

void Chart::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_range.width() <= 0) {
        painter.setPen(gridPen(palette(), 0.65F));
        painter.drawText(
            rect(), Qt::AlignCenter | Qt::TextWordWrap,
            m_result.plots.empty()
                ? ""
                : "There is nothing to plot: the shader must light a surface with the scene's lights.");
        return;
    }
    isPolar() ? paintPolarAxes(painter) : paintAxes(painter);
    for (const Plot& plot : m_result.plots)
        paintCurve(painter, plot, &plot == &m_result.plots.back());
    painter.setPen(gridPen(palette(), m_mouse ? 1 : 0.65F));
    paintText(painter, {0, 0}, Qt::AlignLeft | Qt::AlignTop, m_mouse ? readOut() : "Brightness");
    for (int i = 0; m_result.plots.size() > 1 && i < 2; ++i) {
        painter.setPen(QColor(i == 0 ? presentColor : pinnedColor));
        paintText(painter, QPointF(width() - 2 * i * fontMetrics().height(), 0), Qt::AlignRight | Qt::AlignTop,
                  i == 0 ? "– B" : "– A");
    }
}

void Chart::paintAxes(QPainter& painter) const
{
    const QRectF room = area();
    const bool falloff = m_result.kind == PlotKind::Falloff;
    const auto tick = [&](QPointF from, QPointF to, double value, QPointF offset, Qt::Alignment side,
                          const QString& unit) {
        painter.setPen(gridPen(palette(), value == 0 ? 0.45F : 0.12F));
        painter.drawLine(toWidget(from), toWidget(to));
        painter.setPen(gridPen(palette(), 0.65F));
        paintText(painter, toWidget(from) + offset, side, QString::number(value, 'g', 3) + unit);
    };
    const double across = falloff ? tickStep(m_range.width()) : 45;
    for (int i = 0; i * across <= m_range.right(); ++i)
        tick({i * across, m_range.top()}, {i * across, m_range.bottom()}, i * across, {0, 2},
             Qt::AlignHCenter | Qt::AlignTop, falloff ? "" : "°");
    const double up = tickStep(0.999 * m_range.height());
    for (int i = qCeil(m_range.top() / up - 1e-3); i * up <= 1.001 * m_range.bottom(); ++i)
        tick({0, i * up}, {m_range.right(), i * up}, i * up, {-4, 0}, Qt::AlignRight | Qt::AlignVCenter, {});
    paintText(painter, QPointF(room.center().x(), height()), Qt::AlignHCenter | Qt::AlignBottom,
              falloff ? "Distance from the light" : "Angle between N and L");
}

void Chart::paintPolarAxes(QPainter& painter) const
{
    const QPointF origin = toWidget({0, 0});
    const double top = m_range.bottom();
    for (int degrees = -90; degrees <= 90; degrees += 45) {
        painter.setPen(gridPen(palette(), std::abs(degrees) == 45 ? 0.12F : 0.45F));
        painter.drawLine(origin, toWidget(QPointF(degrees, top)));
    }
    for (const double share : {0.5, 1.0}) {
        const double radius = share * area().height();
        painter.setPen(gridPen(palette(), 0.12F));
        painter.drawArc(QRectF(origin - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)), 0, 180 * 16);
        painter.setPen(gridPen(palette(), 0.65F));
        paintText(painter, origin + QPointF(radius, 2), Qt::AlignHCenter | Qt::AlignTop,
                  QString::number(share * top, 'g', 3));
    }
    for (const auto& [degrees, label] : {std::pair(-lobeIncidence, "L"), {0.0F, "N"}, {lobeIncidence, "R"}})
        paintText(painter, toWidget({degrees, 1.09 * top}), Qt::AlignCenter, label);
    paintText(painter, QPointF(origin.x(), height()), Qt::AlignHCenter | Qt::AlignBottom,
              "Way to the eye; light at 45°");
}

void Chart::paintCurve(QPainter& painter, const Plot& plot, bool isPresent) const
{
    const QColor color(isPresent ? presentColor : pinnedColor);
    const QRectF room = area();
    if (plot.radius && m_result.kind == PlotKind::Falloff && *plot.radius <= m_range.right()) {
        const double x = toWidget({*plot.radius, 0}).x();
        painter.setPen(QPen(color, 1, Qt::DashLine));
        painter.drawLine(QLineF(x, room.top(), x, room.bottom()));
        paintText(painter, {x - 4, room.top() + (isPresent ? 0 : fontMetrics().height())},
                  Qt::AlignRight | Qt::AlignTop, "radius");
    }
    painter.save();
    painter.setClipRect(room.adjusted(-4, -4, 4, 4));
    painter.setPen(QPen(color, 2, Qt::SolidLine, Qt::RoundCap));
    for (qsizetype i = 1; i < plot.points.size(); ++i)
        if (std::isfinite(plot.points[i - 1].y() + plot.points[i].y()))
            painter.drawLine(toWidget(plot.points[i - 1]), toWidget(plot.points[i]));
    painter.setBrush(color);
    if (const auto point = pointed(plot); point && std::isfinite(point->y()))
        painter.drawEllipse(toWidget(*point), 3, 3);
    painter.restore();
}

void Chart::mouseMoveEvent(QMouseEvent* event)
{
    m_mouse = event->position();
    update();
}

void Chart::leaveEvent(QEvent* /*event*/)
{
    m_mouse.reset();
    update();
}

} // namespace lambent
