#include "editor/LineNotes.h"

#include <QPainter>
#include <QTextBlock>

namespace lambent {

QString LineNote::toString() const
{
    QStringList lines;
    for (const Part& part : parts)
        lines << (part.name.isEmpty() ? part.value : part.name + " = " + part.value);
    return lines.join('\n');
}

void LineNotes::set(const std::vector<LineNote>& notes, QTextDocument& document)
{
    m_placed.clear();
    for (const LineNote& note : notes)
        if (const QTextBlock block = document.findBlockByNumber(note.line - 1); block.isValid())
            m_placed.emplace_back(QTextCursor(block), note);
}

const LineNote* LineNotes::on(const QTextBlock& block) const
{
    const auto found = std::ranges::find_if(
        m_placed, [&](const auto& placed) { return block.contains(placed.first.position()); });
    return found != m_placed.end() ? &found->second : nullptr;
}

double paintNote(QPainter& painter, const LineNote& note, const QRectF& row, double textEnd, bool mayCoverText,
                 const EditorColors& colors)
{
    constexpr double padding = 5;
    if (note.dimsLine) {
        QColor veil = colors.background;
        veil.setAlphaF(0.62F);
        painter.fillRect(row, veil);
    }
    if (note.parts.empty())
        return textEnd;

    const QFontMetricsF metrics(painter.font());
    const double swatch = std::round(0.62 * row.height());
    const bool several = note.parts.size() > 1;
    const auto textOf = [several](const LineNote::Part& part) {
        return several && !part.name.isEmpty() ? part.name + " = " + part.value : part.value;
    };
    double width = 0;
    for (const LineNote::Part& part : note.parts)
        width += metrics.horizontalAdvance(textOf(part)) + 2 * padding +
                 (part.swatch.isValid() ? swatch + padding : 0);
    const double start = textEnd + 2 * padding;
    const bool covers = mayCoverText && !several && width < row.width() / 2;
    const QRectF box(std::max(covers ? std::min(start, row.right() - width) : start, row.left()),
                     row.top() + 0.5, width, row.height() - 1);

    painter.setPen(Qt::NoPen);
    QColor tint = colors.text;
    tint.setAlphaF(0.13F);
    for (const QColor& fill : {colors.background, tint}) {
        painter.setBrush(fill);
        painter.drawRoundedRect(box, 4, 4);
    }
    double x = box.left() + padding;
    for (const LineNote::Part& part : note.parts) {
        if (part.swatch.isValid()) {
            painter.setPen(colors.lineNumber);
            painter.setBrush(part.swatch);
            painter.drawRoundedRect(QRectF(x, box.center().y() - swatch / 2, swatch, swatch), 2, 2);
            x += swatch + padding;
        }
        painter.setPen(colors.text);
        painter.drawText(QRectF(x, box.top(), box.width(), box.height()), Qt::AlignVCenter, textOf(part));
        x += metrics.horizontalAdvance(textOf(part)) + 2 * padding;
    }
    return box.right();
}

} // namespace lambent
