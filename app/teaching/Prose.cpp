#include "teaching/Prose.h"

#include <QApplication>
#include <QEvent>
#include <QTextBlock>

namespace lambent {

Prose::Prose(const QString& name, QWidget* parent) : QTextBrowser(parent)
{
    setAccessibleName(name);
    setFrameShape(NoFrame);
    setOpenLinks(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setFocusPolicy(Qt::TabFocus);
    setStyleSheet("background: transparent");
    setMinimumHeight(2 * fontMetrics().lineSpacing());
}

void Prose::setProse(const QString& markdown)
{
    if (std::exchange(m_markdown, markdown) != markdown)
        typeset();
}

void Prose::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::FontChange || event->type() == QEvent::PaletteChange)
        typeset();
}

void Prose::typeset()
{
    // Set apart from the view, which would load the pictures.
    auto* text = new QTextDocument(this);
    text->setDefaultFont(font());
    text->setDocumentMargin(2);
    text->setMarkdown(m_markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                      QTextDocument::MarkdownNoHTML);
    QTextCharFormat code;
    code.setFontPointSize(0.95 * font().pointSizeF());
    code.setForeground(palette().highlight().color().darker(
        QApplication::palette().window().color().lightness() > 128 ? 170 : 90));
    std::vector<std::pair<QTextCursor, bool>> spans;
    for (QTextBlock block = text->begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part) {
            const QTextCharFormat format = part.fragment().charFormat();
            QTextCursor span(text);
            span.setPosition(part.fragment().position());
            span.setPosition(span.position() + part.fragment().length(), QTextCursor::KeepAnchor);
            if (format.isImageFormat() || format.fontFixedPitch() || block.blockFormat().nonBreakableLines() ||
                format.hasProperty(QTextFormat::FontFamilies))
                spans.emplace_back(span, format.isImageFormat());
        }
    }
    for (auto& [span, isPicture] : spans)
        isPicture ? span.removeSelectedText() : span.mergeCharFormat(code);
    setDocument(text);
    if (QTextDocument* old = std::exchange(m_text, text))
        old->deleteLater();
}

} // namespace lambent
