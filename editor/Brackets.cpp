#include "editor/Brackets.h"

#include "editor/Highlighting.h"

#include <QTextBlock>
#include <QTextDocument>

namespace lambent {
namespace {

constexpr QStringView openers = u"([{";
constexpr QStringView closers = u")]}";

} // namespace

std::optional<int> partnerOf(const QTextDocument& document, int position, int mostLines)
{
    const QChar own = document.characterAt(position);
    const bool forward = openers.contains(own);
    const QChar other = forward ? closers[openers.indexOf(own)] : openers[closers.indexOf(own)];
    const int step = forward ? 1 : -1;
    int depth = 0;
    for (QTextBlock line = document.findBlock(position); line.isValid() && mostLines-- > 0;
         line = forward ? line.next() : line.previous()) {
        const QString text = line.text();
        const int first = line.contains(position) ? position - line.position()
                          : forward               ? 0
                                                  : line.length() - 2;
        for (int column = first; column >= 0 && column < text.size(); column += step)
            if ((text[column] == own || text[column] == other) && !isComment(line, column) &&
                (depth += text[column] == own ? 1 : -1) == 0)
                return line.position() + column;
    }
    return std::nullopt;
}

std::optional<int> bracketAt(const QTextCursor& caret)
{
    for (const int column : {caret.positionInBlock() - 1, caret.positionInBlock()}) {
        const int position = caret.block().position() + column;
        const QChar character = caret.document()->characterAt(position);
        if (column >= 0 && (openers.contains(character) || closers.contains(character)) &&
            !isComment(caret.block(), column))
            return position;
    }
    return std::nullopt;
}

bool BracketCloser::awaits(int position)
{
    m_closers.removeIf([](const QTextCursor& closer) { return !closer.hasSelection(); });
    return std::ranges::any_of(
        m_closers, [position](const QTextCursor& closer) { return closer.selectionStart() == position; });
}

bool BracketCloser::type(QTextCursor& cursor, QChar character)
{
    constexpr qsizetype mostRemembered = 32;
    const QTextDocument& document = *cursor.document();
    if (closers.contains(character)) {
        int next = cursor.position();
        while (character == '}' && document.characterAt(next).isSpace() && next + 1 < document.characterCount())
            ++next;
        if (!cursor.hasSelection() && document.characterAt(next) == character && awaits(next) &&
            !continuesComment(cursor.block(), cursor.positionInBlock()))
            cursor.setPosition(next + 1, QTextCursor::KeepAnchor); // Typed over.
        return false;
    }
    const QChar next = document.characterAt(cursor.selectionEnd());
    if (!openers.contains(character) || continuesComment(cursor.block(), cursor.positionInBlock()) ||
        !(cursor.hasSelection() || next.isSpace() || QStringView(u")]};,").contains(next)))
        return false;

    const QString inside = cursor.selectedText();
    const int start = cursor.selectionStart() + 1;
    cursor.insertText(character + inside + closers[openers.indexOf(character)]);
    QTextCursor closer = cursor;
    closer.movePosition(QTextCursor::PreviousCharacter);
    closer.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
    closer.setKeepPositionOnInsert(true);
    m_closers.prepend(closer);
    m_closers.resize(std::min(m_closers.size(), mostRemembered));
    cursor.setPosition(start);
    cursor.setPosition(closer.selectionStart(), QTextCursor::KeepAnchor);
    return true;
}

bool BracketCloser::erase(QTextCursor& cursor)
{
    const qsizetype kind = openers.indexOf(cursor.document()->characterAt(cursor.position() - 1));
    if (cursor.hasSelection() || kind < 0 ||
        cursor.document()->characterAt(cursor.position()) != closers[kind] || !awaits(cursor.position()))
        return false;
    cursor.setPosition(cursor.position() - 1);
    cursor.setPosition(cursor.position() + 2, QTextCursor::KeepAnchor);
    cursor.removeSelectedText();
    return true;
}

} // namespace lambent
