#include "editor/CodeEditor.h"

#include "editor/Editing.h"

#include <QFontDatabase>
#include <QMimeData>
#include <QPainter>
#include <QTextBlock>
#include <QToolTip>

namespace lambent {

class CodeEditor::Gutter : public QWidget {
public:
    explicit Gutter(CodeEditor& editor) : QWidget(&editor), m_editor(editor) {}

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        m_editor.paintGutter(painter);
    }

private:
    CodeEditor& m_editor;
};

CodeEditor::CodeEditor(QTextDocument& document, Highlighting& highlighting, QWidget* parent)
    : QPlainTextEdit(parent), m_highlighting(highlighting), m_gutter(new Gutter(*this))
{
    if (!qobject_cast<QPlainTextDocumentLayout*>(document.documentLayout()))
        document.setDocumentLayout(new QPlainTextDocumentLayout(&document));
    setDocument(&document);
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    setCursorWidth(2);
    highlighting.attach(document, *this);

    connect(&highlighting, &Highlighting::themeChanged, this, &CodeEditor::applyTheme);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::placeGutter);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeEditor::updateSelections);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    applyTheme();
}

void CodeEditor::setMarks(const std::vector<Mark>& marks)
{
    if (marks.empty() && m_marks.empty())
        return;
    m_marks.clear();
    for (const Mark& mark : marks) {
        const QTextBlock block = document()->findBlockByNumber(std::clamp(mark.line, 1, blockCount()) - 1);
        const int end = block.length() - 1;
        const int start = mark.length > 0 ? std::clamp(mark.column - 1, 0, std::max(end - 1, 0)) : 0;
        QTextCursor span(block);
        span.setPosition(block.position() + start);
        span.setPosition(block.position() + (mark.length > 0 ? std::min(start + mark.length, end) : end),
                         QTextCursor::KeepAnchor);
        m_marks.push_back({span, mark});
    }
    updateSelections();
    viewport()->update();
    m_gutter->update();
}

void CodeEditor::setNotes(const std::vector<LineNote>& notes)
{
    if (notes.empty() && m_notes.isEmpty())
        return;
    m_notes.set(notes, *document());
    viewport()->update();
}

const LineNote* CodeEditor::noteOn(int line) const
{
    return m_notes.on(document()->findBlockByNumber(line - 1));
}

QString CodeEditor::wordAtCaret() const
{
    const QTextCursor cursor = textCursor();
    const QString line = cursor.block().text();
    const auto isLetter = [](QChar character) { return character.isLetterOrNumber() || character == '_'; };
    const auto caret = line.begin() + cursor.positionInBlock();
    const auto start = std::find_if_not(std::reverse_iterator(caret), line.rend(), isLetter).base();
    return QStringView(start, std::find_if_not(caret, line.end(), isLetter)).toString();
}

void CodeEditor::setPointSize(double size)
{
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setPointSizeF(size);
    setFont(font);
    document()->setDefaultFont(font);
    setTabStopDistance(editing::indentWidth * QFontMetricsF(font).horizontalAdvance(' '));
    placeGutter();
}

void CodeEditor::goTo(int line, int column)
{
    QTextCursor cursor(document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1));
    cursor.setPosition(cursor.position() + std::clamp(column - 1, 0, cursor.block().length() - 1));
    setTextCursor(cursor);
    centerCursor();
}

void CodeEditor::toggleComment()
{
    QTextCursor cursor = textCursor();
    if (!isReadOnly())
        editing::toggleComment(cursor);
}

bool CodeEditor::event(QEvent* event)
{
    // The window's own Undo and Redo, where it has them, know of more than this text.
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    if (key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)))
        return false;
    return QPlainTextEdit::event(event);
}

void CodeEditor::keyPressEvent(QKeyEvent* event)
{
    const bool control = event->modifiers().testFlag(Qt::ControlModifier);
    void (*edit)(QTextCursor&) = nullptr;
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        edit = editing::breakLine;
    else if (event->key() == Qt::Key_Tab && !control)
        edit = editing::indent;
    else if (event->key() == Qt::Key_Backtab && !control)
        edit = editing::unindent;
    else if (event->text() == "}")
        edit = editing::closeBrace;

    if (edit && !isReadOnly()) {
        QTextCursor cursor = textCursor();
        edit(cursor);
        setTextCursor(cursor);
    } else if (event->key() == Qt::Key_Home && !control) {
        goHome(event->modifiers().testFlag(Qt::ShiftModifier));
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

/// To the line's first word, or from there to its very start.
void CodeEditor::goHome(bool select)
{
    QTextCursor cursor = textCursor();
    const QString line = cursor.block().text();
    const auto firstWord = static_cast<int>(line.indexOf(line.trimmed()));
    cursor.setPosition(cursor.block().position() + (cursor.positionInBlock() == firstWord ? 0 : firstWord),
                       select ? QTextCursor::KeepAnchor : QTextCursor::MoveAnchor);
    setTextCursor(cursor);
}

void CodeEditor::wheelEvent(QWheelEvent* event)
{
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        QPlainTextEdit::wheelEvent(event);
        return;
    }
    m_zoomWheel += event->angleDelta().y();
    if (const int steps = m_zoomWheel / QWheelEvent::DefaultDeltasPerStep; steps != 0)
        Q_EMIT zoomRequested(steps);
    m_zoomWheel %= QWheelEvent::DefaultDeltasPerStep;
}

void CodeEditor::paintEvent(QPaintEvent* event)
{
    QPlainTextEdit::paintEvent(event);
    if (m_marks.empty() && m_notes.isEmpty())
        return;
    QPainter painter(viewport());
    painter.setFont(QFont(window()->font().families(), qRound(0.9 * font().pointSizeF())));
    painter.setRenderHint(QPainter::Antialiasing);
    std::vector<std::pair<QTextBlock, double>> ends;
    for (QTextBlock block = firstVisibleBlock(); block.isValid() && rectOf(block).top() < height();
         block = block.next()) {
        const QRectF row(0, rectOf(block).top(), viewport()->width(), rectOf(block).height());
        const LineNote* note = m_notes.on(block);
        const bool isEdited = hasFocus() && block == textCursor().block();
        ends.emplace_back(block, note ? paintNote(painter, *note, row, endOf(block), !isEdited, m_colors)
                                      : endOf(block));
    }
    for (size_t i = 0; i < ends.size(); ++i)
        if (const Mark* mark = markOn(ends[i].first))
            paintMessage(painter, ends[i].first, *mark, ends[i].second,
                         i + 1 < ends.size() ? ends[i + 1].second : 0);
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
    if (right - box.left() < enough)
        box.moveTopLeft({std::min(endBelow + 3 * padding, right - enough), box.bottom() + 1});
    box.setRight(std::min(box.left() + wanted, right));

    QColor tint = colorOf(mark);
    tint.setAlphaF(0.16F);
    painter.setPen(Qt::NoPen);
    for (const QColor& fill : {m_colors.background, tint}) {
        painter.setBrush(fill);
        painter.drawRoundedRect(box, 4, 4);
    }

    painter.setPen(colorOf(mark));
    painter.drawText(box.adjusted(padding, 0, 0, 0), Qt::AlignVCenter,
                     metrics.elidedText(mark.message, Qt::ElideRight, box.width() - 2 * padding));
}

void CodeEditor::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
}

bool CodeEditor::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const QTextBlock block = cursorForPosition(help->pos()).block();
    const Mark* mark = markOn(block);
    const LineNote* note = m_notes.on(block);
    const QString text = ((note ? note->toString() : "") + '\n' + (mark ? mark->message : "")).trimmed();
    QToolTip::showText(help->globalPos(),
                       text.isEmpty() ? text : Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal), this);
    return true;
}

bool CodeEditor::canInsertFromMimeData(const QMimeData* source) const
{
    // A dropped file is for the window to open, not a name to type.
    return !source->hasUrls() && QPlainTextEdit::canInsertFromMimeData(source);
}

void CodeEditor::insertFromMimeData(const QMimeData* source)
{
    const QTextCursor cursor = textCursor();
    const QString old = toPlainText();
    const bool whole = !isReadOnly() && source->text().contains("main") &&
                       (old.left(cursor.selectionStart()) + old.mid(cursor.selectionEnd())).trimmed().isEmpty();
    QPlainTextEdit::insertFromMimeData(source);
    if (whole)
        Q_EMIT pastedWhole();
}

void CodeEditor::applyTheme()
{
    m_colors = m_highlighting.colors();
    setStyleSheet(
        QString(
            "QPlainTextEdit { background: %1; color: %2; selection-background-color: %3; selection-color: %2 }")
            .arg(m_colors.background.name(), m_colors.text.name(), m_colors.selection.name()));
    updateSelections();
}

void CodeEditor::placeGutter()
{
    const auto digits = static_cast<int>(std::max<qsizetype>(QString::number(blockCount()).size(), 2));
    const int width = (digits + 2) * fontMetrics().horizontalAdvance('9');
    setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, viewport()->height());
}

void CodeEditor::updateSelections()
{
    QTextEdit::ExtraSelection current{.cursor = textCursor()};
    current.cursor.clearSelection();
    current.format.setBackground(m_colors.currentLine);
    current.format.setProperty(QTextFormat::FullWidthSelection, true);
    QList<QTextEdit::ExtraSelection> selections{current};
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

void CodeEditor::paintGutter(QPainter& painter)
{
    painter.fillRect(m_gutter->rect(), m_colors.background);
    painter.setFont(font());
    const int digit = fontMetrics().horizontalAdvance('9');
    for (QTextBlock block = firstVisibleBlock(); block.isValid() && rectOf(block).top() < height();
         block = block.next()) {
        const QRectF row(0, rectOf(block).top(), m_gutter->width() - digit, fontMetrics().height());
        const Mark* mark = markOn(block);
        if (mark)
            painter.fillRect(QRectF(0, row.top(), 3, row.height()), colorOf(*mark));
        painter.setPen(mark                            ? colorOf(*mark)
                       : block == textCursor().block() ? m_colors.currentLineNumber
                                                       : m_colors.lineNumber);
        painter.drawText(row, Qt::AlignRight, QString::number(block.blockNumber() + 1));
    }
}

const Mark* CodeEditor::markOn(const QTextBlock& block) const
{
    const Mark* found = nullptr;
    for (const auto& [span, mark] : m_marks)
        if (block.contains(span.selectionStart()) && (!found || (mark.isError && !found->isError)))
            found = &mark;
    return found;
}

} // namespace lambent
