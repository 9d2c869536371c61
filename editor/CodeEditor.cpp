#include "editor/CodeEditor.h"

#include "editor/Editing.h"
#include "editor/Folding.h"
#include "editor/Gutter.h"

#include <QMimeData>
#include <QScrollBar>

namespace lambent {

CodeEditor::CodeEditor(QTextDocument& document, Highlighting& highlighting, QWidget* parent)
    : TextBox(parent), m_highlighting(highlighting), m_gutter(new Gutter(*this))
{
    if (!qobject_cast<QPlainTextDocumentLayout*>(document.documentLayout()))
        document.setDocumentLayout(new QPlainTextDocumentLayout(&document));
    setDocument(&document);
    setLineWrapMode(NoWrap);
    setFrameShape(NoFrame);
    setCursorWidth(2);
    highlighting.attach(document, *this);

    connect(&highlighting, &Highlighting::themeChanged, this, &CodeEditor::applyTheme);
    connect(&document, &QTextDocument::contentsChange, this, &CodeEditor::followEdit);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::placeGutter);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &CodeEditor::followCaret);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
    applyTheme();
}

CodeEditor::~CodeEditor()
{
    disconnect(document(), &QTextDocument::contentsChange, this, nullptr); // The highlighter's end is a change.
}

void CodeEditor::setEditorStyle(const EditorStyle& style)
{
    m_style = style;
    setFont(style.font);
    document()->setDefaultFont(style.font);
    setTabStopDistance(style.indentWidth * QFontMetricsF(style.font).horizontalAdvance(' '));
    placeGutter();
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

void CodeEditor::setStressedLines(const std::vector<int>& lines)
{
    m_stressed.clear();
    for (const int line : lines)
        m_stressed.emplace_back(document()).setPosition(positionOf(line, 2));
    updateSelections();
}

std::vector<int> CodeEditor::stressedLines() const
{
    std::vector<int> lines(m_stressed.size());
    std::ranges::transform(m_stressed, lines.begin(),
                           [](const QTextCursor& line) { return line.blockNumber() + 1; });
    return lines;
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

const Mark* CodeEditor::markOn(const QTextBlock& block) const
{
    const Mark* found = nullptr;
    for (const auto& [span, mark] : m_marks)
        if (block.contains(span.selectionStart()) && (!found || (mark.isError && !found->isError)))
            found = &mark;
    return found;
}

void CodeEditor::setHighlights(Highlight kind, std::vector<Span> spans)
{
    if (spans == highlights(kind))
        return;
    m_highlights[static_cast<size_t>(kind)] = std::move(spans);
    viewport()->update();
}

std::vector<Span> CodeEditor::bracketPair() const
{
    constexpr int mostLines = 300; // So that a keystroke costs the same in a long file.
    std::vector<Span> pair;
    if (const auto own = bracketAt(textCursor())) {
        pair.push_back({*own, 1});
        if (const auto partner = partnerOf(*document(), *own, mostLines))
            pair.push_back({*partner, 1});
    }
    return pair;
}

void CodeEditor::setSwatchFinder(std::function<std::vector<Swatch>(const QTextBlock&)> finder)
{
    m_swatchFinder = std::move(finder);
    viewport()->update();
    m_gutter->update();
}

std::vector<Swatch> CodeEditor::swatchesOn(const QTextBlock& block) const
{
    return m_swatchFinder ? m_swatchFinder(block) : std::vector<Swatch>();
}

QString CodeEditor::wordAtCaret() const
{
    const QTextBlock line = textCursor().block();
    const Span word = wordAt(textCursor().position());
    return line.text().mid(word.position - line.position(), word.length);
}

Span CodeEditor::wordAt(int position) const
{
    const QTextBlock block = document()->findBlock(position);
    const QString line = block.text();
    const auto isLetter = [](QChar character) { return character.isLetterOrNumber() || character == '_'; };
    const auto caret = line.begin() + (position - block.position());
    const auto start = std::find_if_not(std::reverse_iterator(caret), line.rend(), isLetter).base();
    return {position - static_cast<int>(caret - start),
            static_cast<int>(std::find_if_not(caret, line.end(), isLetter) - start)};
}

int CodeEditor::positionAt(QPoint point) const
{
    const int nearest = cursorForPosition(point).position();
    for (const int position : {nearest, nearest - 1})
        if (position >= 0 && rectOf(Span{position, 1}).contains(point))
            return position;
    return -1;
}

QRectF CodeEditor::rectOf(const Span& span) const
{
    const QTextBlock block = document()->findBlock(span.position);
    const QRectF row = rectOf(block);
    if (!block.isValid() || block.layout()->lineCount() == 0)
        return {};
    const QTextLine line = block.layout()->lineAt(0);
    const double left = line.cursorToX(span.position - block.position());
    return {row.left() + left, row.top(),
            line.cursorToX(std::min(span.end() - block.position(), block.length() - 1)) - left, line.height()};
}

std::vector<QTextBlock> CodeEditor::linesInView() const
{
    std::vector<QTextBlock> lines;
    double top = rectOf(firstVisibleBlock()).top();
    for (QTextBlock line = firstVisibleBlock(); line.isValid() && top < viewport()->height();
         line = folding::nextShown(line)) {
        top += blockBoundingRect(line).height();
        if (line.isVisible())
            lines.push_back(line);
    }
    return lines;
}

int CodeEditor::positionOf(int line, int column) const
{
    const QTextBlock block = document()->findBlockByNumber(std::clamp(line, 1, blockCount()) - 1);
    return block.position() + std::clamp(column - 1, 0, block.length() - 1);
}

void CodeEditor::goTo(int line, int column)
{
    select({positionOf(line, column)});
    centerCursor();
}

void CodeEditor::select(const Span& span)
{
    QTextCursor cursor(document());
    cursor.setPosition(span.position);
    cursor.setPosition(span.end(), QTextCursor::KeepAnchor);
    const bool wasInView = std::ranges::count(linesInView(), cursor.block()) > 0;
    setTextCursor(cursor);
    if (!wasInView)
        centerCursor();
}

void CodeEditor::goToPartnerBracket()
{
    const auto own = bracketAt(textCursor());
    if (const auto partner = own ? partnerOf(*document(), *own, blockCount()) : std::nullopt)
        select({*partner + 1});
}

void CodeEditor::apply(const std::function<void(QTextCursor&)>& change)
{
    if (isReadOnly())
        return;
    QTextCursor cursor = textCursor();
    change(cursor);
    setTextCursor(cursor);
}

void CodeEditor::toggleComment()
{
    apply(editing::toggleComment);
}

void CodeEditor::toggleFold(const QTextBlock& line)
{
    if (line.isValid())
        folding::toggle(line);
    keepCaretInSight();
}

void CodeEditor::toggleAllFolds()
{
    folding::toggleAll(*document());
    keepCaretInSight();
}

void CodeEditor::keepCaretInSight()
{
    QTextBlock line = textCursor().block();
    while (!line.isVisible())
        line = line.previous();
    if (line != textCursor().block())
        select({line.position() + line.length() - 1});
    viewport()->update();
    m_gutter->update();
}

void CodeEditor::followEdit(int position, int /*removed*/, int added)
{
    folding::reveal(document()->findBlock(position),
                    document()->findBlock(std::min(position + added, document()->characterCount() - 1)));
    for (const Highlight kind : {Highlight::Uses, Highlight::Matches, Highlight::Link})
        setHighlights(kind, {});
}

void CodeEditor::followCaret()
{
    if (const QTextBlock line = textCursor().block(); !line.isVisible()) {
        folding::reveal(line, line);
        ensureCursorVisible();
    }
    const bool atBracket = bracketAt(textCursor()).has_value();
    if (std::exchange(m_showsBrackets, atBracket) || atBracket)
        viewport()->update();
    updateSelections();
}

bool CodeEditor::event(QEvent* event)
{
    // The window's own Undo and Redo, where it has them, know of more than this text. And on X11, Qt would take
    // keys such as Ctrl+D and Ctrl+K for Emacs's.
    const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
    const bool isLetter = key && key->key() >= Qt::Key_B && key->key() <= Qt::Key_Z &&
                          key->modifiers().testFlag(Qt::ControlModifier);
    if (key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo) ||
                (isLetter && !key->matches(QKeySequence::Cut) && !key->matches(QKeySequence::Copy) &&
                 !key->matches(QKeySequence::Paste))))
        return false;
    return QPlainTextEdit::event(event);
}

void CodeEditor::keyPressEvent(QKeyEvent* event)
{
    const int revision = document()->revision();
    if (QTextCursor cursor = textCursor(); !isReadOnly() && editByKey(*event, cursor))
        setTextCursor(cursor);
    else if (event->key() == Qt::Key_Home && !event->modifiers().testFlag(Qt::ControlModifier))
        goHome(event->modifiers().testFlag(Qt::ShiftModifier));
    else
        QPlainTextEdit::keyPressEvent(event);
    if (document()->revision() == revision)
        return;
    makeRoomToType();
    if (event->text().size() == 1 && event->text()[0].isPrint())
        Q_EMIT characterTyped(event->text()[0]);
}

/// Qt scrolls only as far as the caret, which leaves the lines' beginnings hidden and the next line out of
/// sight.
void CodeEditor::makeRoomToType()
{
    if (cursorRect().right() + horizontalScrollBar()->value() < viewport()->width() / 2)
        horizontalScrollBar()->setValue(0);
    if (cursorRect().bottom() + 2 * fontMetrics().height() > viewport()->height() &&
        cursorRect().top() > viewport()->height() / 2)
        verticalScrollBar()->setValue(verticalScrollBar()->value() + 1);
}

bool CodeEditor::editByKey(const QKeyEvent& key, QTextCursor& cursor)
{
    const bool control = key.modifiers().testFlag(Qt::ControlModifier);
    const int width = m_style.indentWidth;
    if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) {
        editing::breakLine(cursor, width);
    } else if (key.key() == Qt::Key_Tab && !control) {
        editing::indent(cursor, width);
    } else if (key.key() == Qt::Key_Backtab && !control) {
        editing::unindent(cursor, width);
    } else if (key.key() == Qt::Key_Backspace && !control) {
        return m_closer.erase(cursor) || editing::eraseIndentation(cursor, width);
    } else {
        // Windows reports AltGr as Ctrl and Alt.
        const bool isText = key.text().size() == 1 && (!control || key.modifiers().testFlag(Qt::AltModifier));
        if (!isText || !QStringView(u"()[]{}").contains(key.text()))
            return false;
        const bool hasBody = key.text() == "{" && editing::prepareBrace(cursor);
        if (m_style.closesBrackets && !hasBody && m_closer.type(cursor, key.text()[0]))
            return true;
        if (key.text() == "}")
            editing::closeBrace(cursor);
        else
            cursor.insertText(key.text());
    }
    return true;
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

void CodeEditor::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    placeGutter();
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
    TextBox::insertFromMimeData(source);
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
    const int width = m_gutter->sizeHint().width();
    setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(0, 0, width, viewport()->height());
}

} // namespace lambent
