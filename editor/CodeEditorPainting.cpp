#include "editor/CodeEditor.h"
#include "editor/Folding.h"

#include <QPainter>

#include <span>

namespace lambent {
namespace {

QColor faded(QColor color, float alpha)
{
    color.setAlphaF(alpha);
    return color;
}

} // namespace

void CodeEditor::updateSelections()
{
    QTextEdit::ExtraSelection current{.cursor = textCursor()};
    current.cursor.clearSelection();
    current.format.setBackground(m_colors.currentLine);
    current.format.setProperty(QTextFormat::FullWidthSelection, true);
    QList<QTextEdit::ExtraSelection> selections{current};
    for (const QTextCursor& line : m_stressed) {
        selections << QTextEdit::ExtraSelection{line, current.format};
        selections.last().format.setBackground(faded(m_colors.warning, 0.2F));
    }
    for (const auto& [span, mark] : m_marks) {
        QTextEdit::ExtraSelection& underline =
            selections.emplace_back(QTextEdit::ExtraSelection{.cursor = span});
        underline.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        underline.format.setUnderlineColor(colorOf(mark));
    }
    setExtraSelections(selections);
    // A message may reach into another line than the one that changed, and a note keeps clear of the caret's.
    if (!m_marks.empty() || !m_notes.isEmpty())
        viewport()->update();
}

void CodeEditor::paintEvent(QPaintEvent* event)
{
    QPlainTextEdit::paintEvent(event);
    const std::vector<QTextBlock> lines = linesInView();
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    paintHighlights(painter, lines);
    painter.setFont(QFont(window()->font().families(), qRound(0.9 * font().pointSizeF())));
    paintLineEnds(painter, lines);
}

void CodeEditor::paintHighlights(QPainter& painter, const std::vector<QTextBlock>& lines)
{
    constexpr int mostOnLine = 200;
    const auto fill = [&](const QRectF& rect, const QColor& color) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(color);
        painter.drawRoundedRect(rect, 2, 2);
    };
    const auto under = [this](const Span& span, double thickness) {
        const QRectF rect = rectOf(span);
        return QRectF(rect.left(), rect.bottom() - thickness, rect.width(), thickness);
    };
    const std::vector<Span> brackets = bracketPair();
    for (const QTextBlock& line : lines) {
        const auto onLine = [&line](const std::vector<Span>& spans) {
            const auto first = std::ranges::lower_bound(spans, line.position(), {}, &Span::position);
            const auto end =
                std::ranges::lower_bound(spans, line.position() + line.length(), {}, &Span::position);
            return std::span(first, first + std::min<ptrdiff_t>(end - first, mostOnLine));
        };
        for (const Span& span : onLine(highlights(Highlight::Uses)))
            fill(rectOf(span), faded(m_colors.text, 0.14F));
        for (const Span& span : onLine(highlights(Highlight::Matches)))
            fill(rectOf(span), faded(m_colors.warning, 0.28F));
        for (const Span& span : onLine(highlights(Highlight::Link)))
            fill(under(span, 1.5), m_colors.text);
        for (const Swatch& swatch : swatchesOn(line))
            fill(under(swatch.span, 2), swatch.color);
        for (const Span& span : brackets)
            if (brackets.size() == 2 && line.contains(span.position))
                fill(rectOf(span), faded(m_colors.function, 0.3F));
    }
}

void CodeEditor::paintLineEnds(QPainter& painter, const std::vector<QTextBlock>& lines)
{
    std::vector<double> ends;
    for (const QTextBlock& line : lines) {
        double end = endOf(line);
        const auto paint = [&](const LineNote& note, bool mayCoverText) {
            const QRectF row(0, rectOf(line).top(), viewport()->width(), fontMetrics().height());
            end = paintNote(painter, note, row, end, mayCoverText, m_colors);
        };
        if (folding::isFolded(line)) {
            const int hidden = folding::nextShown(line).blockNumber() - line.blockNumber() - 1;
            paint({.parts = {{.value = hidden == 1 ? "1 line" : QString("%1 lines").arg(hidden)}}}, false);
        }
        if (const LineNote* note = m_notes.on(line))
            paint(*note, !(hasFocus() && line == textCursor().block()));
        ends.push_back(end);
    }
    ends.push_back(0);
    for (size_t i = 0; i < lines.size(); ++i)
        if (const Mark* mark = markOn(lines[i]))
            paintMessage(painter, lines[i], *mark, ends[i], ends[i + 1]);
}

double CodeEditor::endOf(const QTextBlock& block) const
{
    return block.isValid() && block.layout()->lineCount() > 0
               ? rectOf(block).left() + block.layout()->lineAt(0).naturalTextWidth()
               : 0;
}

/// At the end of its line or, where that leaves too little room to read it, just below.
void CodeEditor::paintMessage(QPainter& painter, const QTextBlock& block, const Mark& mark, double end,
                              double endBelow)
{
    constexpr double padding = 6;
    const QFontMetricsF metrics(painter.font());
    const double right = viewport()->width() - padding;
    const double wanted = metrics.horizontalAdvance(mark.message) + 2 * padding + 1;
    const double enough = std::min(wanted, right / 2);

    QRectF box(end + 3 * padding, rectOf(block).top(), 0, fontMetrics().height());
    const bool wouldHideCode = endBelow + 3 * padding > right - enough && right - box.left() > enough / 3;
    const QString pointer = right - box.left() < enough && !wouldHideCode ? "↑ " : "";
    if (!pointer.isEmpty())
        box.moveTopLeft({std::min(endBelow + 3 * padding, right - enough), box.bottom() + 1});
    box.setRight(std::min(box.left() + wanted + metrics.horizontalAdvance(pointer), right));

    painter.setPen(Qt::NoPen);
    for (const QColor& fill : {m_colors.background, faded(colorOf(mark), 0.16F)}) {
        painter.setBrush(fill);
        painter.drawRoundedRect(box, 4, 4);
    }

    painter.setPen(colorOf(mark));
    painter.drawText(box.adjusted(padding, 0, 0, 0), Qt::AlignVCenter,
                     metrics.elidedText(pointer + mark.message, Qt::ElideRight, box.width() - 2 * padding));
}

} // namespace lambent
