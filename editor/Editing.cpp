#include "editor/Editing.h"

#include "editor/Folding.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>

#include <functional>

namespace lambent::editing {
namespace {

class OneStep {
public:
    explicit OneStep(QTextCursor& cursor) : m_cursor(cursor) { cursor.beginEditBlock(); }
    ~OneStep() { m_cursor.endEditBlock(); }
    Q_DISABLE_COPY_MOVE(OneStep)

private:
    QTextCursor& m_cursor;
};

QString indentationOf(const QString& line)
{
    return line.left(std::ranges::find_if_not(line, [](QChar c) { return c.isSpace(); }) - line.begin());
}

QString codeOf(const QString& line)
{
    return line.section("//", 0, 0).trimmed();
}

/// `if (x)`, `else` and their like.
bool isBareHead(const QString& line)
{
    static const QRegularExpression head(R"(^(}\s*)?((else\s+)?(if|for|while)\s*\(.*\)|else)$)");
    const QString code = codeOf(line);
    return code.contains(head) && code.count('(') == code.count(')');
}

/// A file that indents with tabs goes on with tabs.
QString levelFor(const QString& line, int indentWidth)
{
    return line.startsWith('\t') ? QString('\t') : QString(indentWidth, ' ');
}

/// A selection that ends at the start of a line does not take that line in. A fold is taken whole.
std::vector<QTextBlock> selectedLines(const QTextCursor& cursor)
{
    std::vector<QTextBlock> lines{cursor.document()->findBlock(cursor.selectionStart())};
    while (lines.back().next().isValid() && (lines.back().next().position() < cursor.selectionEnd() ||
                                             !lines.back().next().isVisible() || !lines.back().isVisible()))
        lines.push_back(lines.back().next());
    return lines;
}

void replace(const QTextBlock& line, qsizetype column, qsizetype length, const QString& text)
{
    QTextCursor cursor(line);
    cursor.setPosition(line.position() + static_cast<int>(column));
    cursor.setPosition(cursor.position() + static_cast<int>(length), QTextCursor::KeepAnchor);
    cursor.insertText(text);
}

/// From the start of the first selected line to the end of the last.
QTextCursor wholeLines(const QTextCursor& cursor)
{
    const std::vector<QTextBlock> lines = selectedLines(cursor);
    QTextCursor span(lines.front());
    span.setPosition(lines.back().position() + lines.back().length() - 1, QTextCursor::KeepAnchor);
    return span;
}

/// Makes a change after which the selected text stands `shift` characters further on.
void carrySelection(QTextCursor& cursor, int shift, const std::function<void()>& change)
{
    const int anchor = cursor.anchor() + shift;
    const int position = cursor.position() + shift;
    {
        const OneStep step(cursor);
        change();
    }
    const int end = cursor.document()->characterCount() - 1;
    cursor.setPosition(std::min(anchor, end));
    cursor.setPosition(std::min(position, end), QTextCursor::KeepAnchor);
}

void moveLines(QTextCursor& cursor, bool down)
{
    QTextCursor span = wholeLines(cursor);
    const QTextBlock neighbor =
        down ? span.block().next() : cursor.document()->findBlock(span.anchor()).previous();
    if (!neighbor.isValid())
        return;
    for (const QTextBlock& line : {neighbor, neighbor.previous()}) // Lines must not go into a fold unseen.
        folding::reveal(line, line.next().isValid() ? line.next() : line);
    const QString swapped =
        down ? neighbor.text() + '\n' + span.selectedText() : span.selectedText() + '\n' + neighbor.text();
    const int start = std::min(span.anchor(), neighbor.position());
    span.setPosition(start);
    span.setPosition(start + static_cast<int>(swapped.size()), QTextCursor::KeepAnchor);
    carrySelection(cursor, down ? neighbor.length() : -neighbor.length(), [&] { span.insertText(swapped); });
}

} // namespace

void breakLine(QTextCursor& cursor, int indentWidth)
{
    const OneStep step(cursor);
    cursor.removeSelectedText();
    const QString before = cursor.block().text().left(cursor.positionInBlock());
    const QString after = cursor.block().text().mid(cursor.positionInBlock());
    // One statement under a head without braces is indented, and the next is not.
    QTextBlock head = cursor.block();
    while (codeOf(before).endsWith(';') && isBareHead(head.previous().text()))
        head = head.previous();
    const QString indentation = indentationOf(head == cursor.block() ? before : head.text());
    const bool opens = codeOf(before).endsWith('{');
    if (!before.trimmed().isEmpty())
        replace(cursor.block(), cursor.positionInBlock(), indentationOf(after).size(), {});
    else
        replace(cursor.block(), 0, before.size(), {}); // An empty line keeps no spaces.
    cursor.insertText('\n' + indentation +
                      (opens || isBareHead(before) ? levelFor(before, indentWidth) : QString()));
    if (opens && after.trimmed().startsWith('}')) {
        const int inside = cursor.position();
        cursor.insertText('\n' + indentation);
        cursor.setPosition(inside);
    }
}

bool prepareBrace(QTextCursor& cursor)
{
    const QTextBlock line = cursor.block();
    if (!cursor.hasSelection() && line.text().trimmed().isEmpty() && isBareHead(line.previous().text()))
        replace(line, 0, line.length() - 1, indentationOf(line.previous().text()));
    const QString next = line.next().text();
    return !cursor.hasSelection() && !next.trimmed().isEmpty() &&
           indentationOf(next).size() > indentationOf(line.text()).size();
}

void closeBrace(QTextCursor& cursor)
{
    const OneStep step(cursor);
    cursor.removeSelectedText();
    if (cursor.block().text().left(cursor.positionInBlock()).trimmed().isEmpty()) {
        qsizetype open = 0;
        for (QTextBlock line = cursor.block().previous(); line.isValid(); line = line.previous()) {
            const QString code = codeOf(line.text());
            // "} else {" closes one block and opens the one that is being looked for.
            if (open += code.count('{') - code.count('}');
                open > 0 || (open == 0 && code.startsWith('}') && code.endsWith('{'))) {
                replace(cursor.block(), 0, cursor.positionInBlock(), indentationOf(line.text()));
                break;
            }
        }
    }
    cursor.insertText("}");
}

void indent(QTextCursor& cursor, int indentWidth)
{
    const OneStep step(cursor);
    if (!cursor.hasSelection()) {
        const QString level = levelFor(cursor.block().text(), indentWidth);
        cursor.insertText(level.mid(cursor.positionInBlock() % level.size()));
        return;
    }
    for (const QTextBlock& line : selectedLines(cursor))
        if (!line.text().isEmpty())
            replace(line, 0, 0, levelFor(line.text(), indentWidth));
}

void unindent(QTextCursor& cursor, int indentWidth)
{
    const OneStep step(cursor);
    for (const QTextBlock& line : selectedLines(cursor))
        replace(line, 0, std::min(indentationOf(line.text()).size(), levelFor(line.text(), indentWidth).size()),
                {});
}

bool eraseIndentation(QTextCursor& cursor, int indentWidth)
{
    const int column = cursor.positionInBlock();
    if (cursor.hasSelection() || column == 0 || cursor.block().text().left(column) != QString(column, ' '))
        return false;
    cursor.movePosition(QTextCursor::PreviousCharacter, QTextCursor::KeepAnchor,
                        (column - 1) % indentWidth + 1);
    cursor.removeSelectedText();
    return true;
}

void moveLinesUp(QTextCursor& cursor)
{
    moveLines(cursor, false);
}

void moveLinesDown(QTextCursor& cursor)
{
    moveLines(cursor, true);
}

void duplicateLines(QTextCursor& cursor)
{
    QTextCursor span = wholeLines(cursor);
    const QString copy = '\n' + span.selectedText();
    span.clearSelection();
    carrySelection(cursor, static_cast<int>(copy.size()), [&] { span.insertText(copy); });
}

void deleteLines(QTextCursor& cursor)
{
    const OneStep step(cursor);
    cursor = wholeLines(cursor);
    cursor.removeSelectedText();
    if (cursor.atEnd())
        cursor.deletePreviousChar();
    else
        cursor.deleteChar();
}

void toggleComment(QTextCursor& cursor)
{
    const OneStep step(cursor);
    std::vector<QTextBlock> lines = selectedLines(cursor);
    if (lines.size() > 1)
        std::erase_if(lines, [](const QTextBlock& line) { return line.text().trimmed().isEmpty(); });
    const bool commented = std::ranges::all_of(
        lines, [](const QTextBlock& line) { return line.text().trimmed().startsWith("//"); });
    qsizetype column = std::numeric_limits<qsizetype>::max();
    for (const QTextBlock& line : lines)
        column = std::min(column, indentationOf(line.text()).size());

    for (const QTextBlock& line : lines) {
        const qsizetype slashes = line.text().indexOf("//");
        if (commented)
            replace(line, slashes, line.text().mid(slashes).startsWith("// ") ? 3 : 2, {});
        else
            replace(line, column, 0, "// ");
    }
}

} // namespace lambent::editing
