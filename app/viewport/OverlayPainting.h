#pragma once

#include <QColor>
#include <QLineF>
#include <QList>
#include <QRectF>

class QPainter;

// Marks that show on any picture.

namespace lambent {

void paintLabel(QPainter& painter, const QString& text, const QRectF& within, Qt::Alignment alignment,
                const QColor& fill = QColor(0, 0, 0, 150), const QColor& ink = Qt::white);

/// Draws the lines with a dark edge, so that they show on any picture.
void stroke(QPainter& painter, const QList<QLineF>& lines, QColor color, double width, float opacity);

} // namespace lambent
