#include "editor/Gutter.h"

#include "editor/CodeEditor.h"
#include "editor/Folding.h"

#include <QMouseEvent>
#include <QPainter>

namespace lambent {
namespace {

void paintSwatches(QPainter& painter, const std::vector<Swatch>& swatches, const QRectF& box, const QColor& rim)
{
    const double width = box.width() / static_cast<double>(swatches.size());
    for (double left = box.left(); const Swatch& swatch : swatches)
        painter.fillRect(QRectF(std::exchange(left, left + width), box.top(), width, box.height()),
                         swatch.color);
    painter.setPen(rim);
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(box, 1.5, 1.5);
}

void paintArrow(QPainter& painter, const QRectF& box, bool folded, const QColor& color)
{
    const double size = 0.26 * box.width();
    const QPolygonF down{{-size, -size / 2}, {0, size / 2}, {size, -size / 2}};
    painter.setPen(QPen(color, 1.3, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(
        QTransform::fromTranslate(box.center().x(), box.center().y()).rotate(folded ? -90 : 0).map(down));
}

} // namespace

Gutter::Gutter(CodeEditor& editor) : QWidget(&editor), m_editor(editor)
{
    setMouseTracking(true);
}

double Gutter::cell() const
{
    return std::round(0.8 * m_editor.fontMetrics().height());
}

QSize Gutter::sizeHint() const
{
    const auto digits = static_cast<int>(std::max<qsizetype>(QString::number(m_editor.blockCount()).size(), 2));
    return {digits * m_editor.fontMetrics().horizontalAdvance('9') + qRound(2 * cell()) + 6, 0};
}

QRectF Gutter::swatchRect(double top) const
{
    const double side = cell() - 3;
    return {4.5, std::round(top + (m_editor.fontMetrics().height() - side) / 2) + 0.5, side, side};
}

QRectF Gutter::arrowRect(double top) const
{
    return {width() - cell(), top, cell(), static_cast<double>(m_editor.fontMetrics().height())};
}

void Gutter::paintEvent(QPaintEvent* /*event*/)
{
    const EditorColors& colors = m_editor.colors();
    QPainter painter(this);
    painter.fillRect(rect(), colors.background);
    painter.setFont(m_editor.font());
    painter.setRenderHint(QPainter::Antialiasing);
    for (const QTextBlock& line : m_editor.linesInView()) {
        const double top = m_editor.rectOf(line).top();
        const QRectF row(0, top, arrowRect(top).left(), arrowRect(top).height());
        const Mark* mark = m_editor.markOn(line);
        if (mark)
            painter.fillRect(QRectF(0, top, 3, row.height()), m_editor.colorOf(*mark));
        painter.setPen(mark                                    ? m_editor.colorOf(*mark)
                       : line == m_editor.textCursor().block() ? colors.currentLineNumber
                                                               : colors.lineNumber);
        painter.drawText(row, Qt::AlignRight, QString::number(line.blockNumber() + 1));
        if (const std::vector<Swatch> swatches = m_editor.swatchesOn(line); !swatches.empty())
            paintSwatches(painter, swatches, swatchRect(top), colors.lineNumber);
        if (const bool folded = folding::isFolded(line); folded || folding::canFold(line))
            paintArrow(painter, arrowRect(top), folded, folded ? colors.text : colors.lineNumber);
    }
}

void Gutter::mouseMoveEvent(QMouseEvent* event)
{
    const QTextBlock line = m_editor.cursorForPosition({0, event->position().toPoint().y()}).block();
    const double x = event->position().x();
    const bool acts = x >= arrowRect(0).left()
                          ? folding::canFold(line)
                          : x <= swatchRect(0).right() && !m_editor.swatchesOn(line).empty();
    setCursor(acts ? Qt::PointingHandCursor : Qt::ArrowCursor);
}

void Gutter::mousePressEvent(QMouseEvent* event)
{
    const QTextBlock line = m_editor.cursorForPosition({0, event->position().toPoint().y()}).block();
    const std::vector<Swatch> swatches = m_editor.swatchesOn(line);
    const double x = event->position().x();
    const double share = (x - swatchRect(0).left()) / swatchRect(0).width();
    if (event->button() != Qt::LeftButton)
        return;
    if (x >= arrowRect(0).left() && folding::canFold(line))
        m_editor.toggleFold(line);
    else if (share < 1 && !swatches.empty())
        Q_EMIT m_editor.swatchClicked(
            swatches[static_cast<size_t>(std::max(share, 0.0) * static_cast<double>(swatches.size()))]
                .span.position);
    else
        m_editor.select({line.position(), line.length() - (line.next().isValid() ? 0 : 1)});
}

} // namespace lambent
