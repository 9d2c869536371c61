#include "viewport/InspectionOverlay.h"

#include "scene/Pose.h"
#include "viewport/Navigation.h"
#include "viewport/OverlayPainting.h"

#include <QPainter>
#include <QPainterPath>

namespace lambent {
namespace {

QColor colorOf(const Arrow& arrow)
{
    static const QHash<QString, QColor> colors{
        {"N", 0x6cb6ff}, {"L", 0xffd84d}, {"V", 0xffffff}, {"R", 0xff8a65}, {"H", 0x7ee787}};
    return colors.value(arrow.label, 0xe59bff);
}

void paintTag(QPainter& painter, QPointF center, const QString& text, const QColor& color)
{
    QFont font = painter.font();
    font.setBold(true);
    QPainterPath path;
    path.addText(QPointF(), font, text);
    path.translate(center - path.boundingRect().center());
    painter.strokePath(path, QPen(QColor(0, 0, 0, 190), 3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.fillPath(path, color);
}

void paintArrow(QPainter& painter, const QLineF& shaft, const Arrow& arrow)
{
    constexpr double barb = 9;
    const QColor color = colorOf(arrow);
    if (shaft.length() < barb) { // Seen end on, as V always is.
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(color, 1.5));
        painter.drawEllipse(shaft.p1(), 8, 8);
        return paintTag(painter, shaft.p1() + QPointF(arrow.label == "V" ? -13 : 13, 15), arrow.label, color);
    }
    QList<QLineF> lines{shaft};
    for (const double turn : {155, -155})
        lines << QLineF::fromPolar(barb, shaft.angle() + turn).translated(shaft.p2());
    stroke(painter, lines, color, 2, 1);
    const double clearance = 7 + painter.fontMetrics().horizontalAdvance(arrow.label) / 2.0;
    paintTag(painter, shaft.p2() + QLineF::fromPolar(clearance, shaft.angle()).p2(), arrow.label, color);
}

} // namespace

std::vector<Arrow> arrowsOf(const Inspection& inspection, const Frame& frame, int light)
{
    const auto moment = inspection.moment(Stage::Fragment);
    if (!moment || !inspection.answers().trace->surface)
        return {};
    const Scene& scene = frame.scene;
    const auto index = static_cast<size_t>(light < std::ssize(scene.lights) ? light : 0);
    const auto placed = scene.lights.empty()
                            ? std::nullopt
                            : std::optional(placedLight(scene.lights[index], scene, frame.time));
    return arrowsOf(*inspection.answers().trace->surface, *moment, scene.camera, placed,
                    inspection.reading().arrows);
}

QStringList anglesOf(const std::vector<Arrow>& arrows)
{
    QStringList angles;
    for (const Arrow& one : arrows) {
        for (const Arrow& other : arrows) {
            const QString pair = one.label + "∠" + other.label;
            if (&one != &other && (pair == "R∠V" || (one.label == "N" && other.label != "R")))
                angles << QString("%1  %2°").arg(pair).arg(degreesBetween(one, other), 0, 'f', 0);
        }
    }
    return angles;
}

InspectionOverlay::InspectionOverlay(const Inspection& inspection, const Frame& frame, QSizeF size)
    : m_inspection(inspection), m_answers(inspection.answers()), m_frame(frame), m_rect({}, size)
{
}

bool InspectionOverlay::compares(Comparison way) const
{
    return !m_answers.pinned.isNull() && m_inspection.reading().comparison == way;
}

bool InspectionOverlay::isOnWipe(QPointF point) const
{
    return compares(Comparison::Wipe) && std::abs(point.x() - windowOf(1).left()) < 8;
}

QTransform InspectionOverlay::placeOf(int side) const
{
    if (!isSideBySide())
        return {};
    // The square in the middle of each is kept whole.
    const double scale = std::min(m_rect.width() / 2 / std::min(m_rect.width(), m_rect.height()), 1.0);
    const QPointF shift = windowOf(side).center() - scale * m_rect.center();
    return {scale, 0, 0, scale, shift.x(), shift.y()};
}

QRectF InspectionOverlay::windowOf(int side) const
{
    const double split = std::round(m_rect.width() * (isSideBySide()               ? 0.5
                                                      : compares(Comparison::Wipe) ? m_inspection.reading().wipe
                                                                                   : 0));
    return side == 0 ? QRectF(0, 0, split, m_rect.height()) : m_rect.adjusted(split, 0, 0, 0);
}

std::optional<QPointF> InspectionOverlay::inPicture(QPointF point) const
{
    const QPointF own = placeOf(1).inverted().map(point);
    if (!windowOf(1).contains(point) || !m_rect.contains(own))
        return std::nullopt;
    return QPointF(own.x() / m_rect.width(), own.y() / m_rect.height());
}

void InspectionOverlay::paintPictures(QPainter& painter) const
{
    const auto paint = [&](int side, const QImage& image) {
        painter.save();
        painter.setClipRect(windowOf(side));
        painter.setRenderHint(QPainter::SmoothPixmapTransform, isSideBySide());
        painter.drawImage(placeOf(side).mapRect(m_rect), image);
        painter.restore();
    };
    if (isSideBySide())
        painter.fillRect(m_rect, QColor(16, 17, 21));
    if (m_answers.variable)
        paint(1, m_answers.variable->image);
    else if (m_answers.difference)
        paint(1, m_answers.difference->image);
    else if (!m_answers.present.isNull()) // Of the same moment as A, which the frame may be ahead of.
        paint(1, m_answers.present);
    if (m_answers.oddPixels)
        paint(1, m_answers.oddPixels->marks);
    if (!m_answers.pinned.isNull() && !windowOf(0).isEmpty())
        paint(0, m_answers.pinned);
}

void InspectionOverlay::paintMarks(QPainter& painter, int light) const
{
    if (isSideBySide() || compares(Comparison::Wipe)) {
        const double split = windowOf(1).left();
        stroke(painter, {{split, 0, split, m_rect.height()}}, Qt::white, 1, 0.9F);
        if (!isSideBySide())
            stroke(painter, {{split, m_rect.center().y() - 14, split, m_rect.center().y() + 14}}, Qt::white, 6,
                   1);
        paintLabel(painter, "A", m_rect.adjusted(0, 0, split - m_rect.width(), 0),
                   Qt::AlignRight | Qt::AlignTop);
        paintLabel(painter, "B", windowOf(1), Qt::AlignLeft | Qt::AlignTop);
    }
    if (const auto& difference = m_answers.difference)
        paintLabel(painter,
                   difference->largest == 0 ? "A and B are the same"
                                            : QString("Largest difference: %1 of 255").arg(difference->largest),
                   m_rect, Qt::AlignRight | Qt::AlignTop);
    if (m_answers.oddPixels)
        paintOddLegend(painter);
    if (m_answers.trace && m_answers.trace->isHit)
        paintProbe(painter, light);
    else if (m_answers.trace)
        paintLabel(painter, "The probed point is out of sight", m_rect, Qt::AlignLeft | Qt::AlignBottom);
    if (!m_answers.trouble.isEmpty())
        paintLabel(painter, m_answers.trouble, m_rect, Qt::AlignCenter, QColor(255, 190, 70), Qt::black);
}

void InspectionOverlay::paintOddLegend(QPainter& painter) const
{
    constexpr std::array names{"NaN", "Infinite", "Negative"};
    const double row = painter.fontMetrics().height() + 14;
    for (size_t i = 0; i < names.size(); ++i)
        paintLabel(painter, QString("%1: %2").arg(names[i]).arg(m_answers.oddPixels->counts[i]),
                   m_rect.translated(0, row * static_cast<double>(i)), Qt::AlignLeft | Qt::AlignTop,
                   oddityColors[i], Qt::black);
}

void InspectionOverlay::paintProbe(QPainter& painter, int light) const
{
    if (m_answers.asked.probeDetails.spot.invocation) // It has no place in the picture.
        return;
    const QTransform place = placeOf(1);
    const QPointF at =
        place.map(QPointF(m_answers.probed.x() * m_rect.width(), m_answers.probed.y() * m_rect.height()));
    const std::vector<Arrow> arrows = arrowsOf(m_inspection, m_frame, light);
    if (const auto& surface = m_answers.trace->surface; surface && m_frame.report.panes.size() == 1) {
        QPolygonF triangle;
        for (const Trace::Corner& corner : surface->corners)
            if (const glm::vec4 clip = corner.clipPosition; clip.w > 0)
                triangle << place.map(QPointF((1 + clip.x / clip.w) * m_rect.width() / 2,
                                              (1 - clip.y / clip.w) * m_rect.height() / 2));
        const bool hasRoom =
            triangle.size() == 3 &&
            QLineF(triangle.boundingRect().topLeft(), triangle.boundingRect().bottomRight()).length() > 40;
        for (int i = 0; hasRoom && i < 3; ++i) {
            stroke(painter, {{triangle[i], triangle[(i + 1) % 3]}}, Qt::white, 1, 0.5F);
            paintTag(painter, triangle[i], QString::number(i + 1),
                     i == m_inspection.reading().corner ? QColor(242, 169, 59) : QColor(Qt::white));
        }

        const Lens lens(m_frame.scene.camera, m_rect.size());
        const glm::vec3 foot = surface->point.position;
        const float length = 0.42F * lens.depthOf(foot) * std::tan(glm::radians(m_frame.scene.camera.fov) / 2);
        for (const Arrow& arrow : arrows)
            paintArrow(painter,
                       {at, at + place.map(lens.project(foot + length * arrow.direction)) -
                                place.map(lens.project(foot))},
                       arrow);
    }
    if (const QStringList angles = anglesOf(arrows); !angles.isEmpty())
        paintLabel(painter, angles.join('\n'), m_rect, Qt::AlignLeft | Qt::AlignBottom);
    painter.setPen(QPen(Qt::black, 1.5));
    painter.setBrush(Qt::white);
    painter.drawEllipse(at, 3.5, 3.5);
}

} // namespace lambent
