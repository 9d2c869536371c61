#include "viewport/OverlayPainting.h"

#include <QPainter>

namespace lambent {

void paintLabel(QPainter& painter, const QString& text, const QRectF& within, Qt::Alignment alignment,
                const QColor& fill, const QColor& ink)
{
    constexpr QMarginsF padding(10, 5, 10, 5);
    const QRectF room = within.marginsRemoved(padding + 10);
    const int flags = static_cast<int>(alignment) | Qt::TextWordWrap;
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(QFontMetricsF(painter.font()).boundingRect(room, flags, text).marginsAdded(padding),
                            6, 6);
    painter.setPen(ink);
    painter.drawText(room, flags, text);
}

void stroke(QPainter& painter, const QList<QLineF>& lines, QColor color, double width, float opacity)
{
    color.setAlphaF(opacity);
    painter.setPen(QPen(QColor::fromRgbF(0, 0, 0, opacity / 3), width + 2, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(lines);
    painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap));
    painter.drawLines(lines);
}

} // namespace lambent
