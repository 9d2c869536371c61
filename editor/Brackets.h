#pragma once

#include <QTextCursor>

#include <optional>

namespace lambent {

/// The position of the bracket that pairs with the one at `position`, if it is within that many lines.
std::optional<int> partnerOf(const QTextDocument& document, int position, int mostLines);

/// The position of the bracket that the caret is next to.
std::optional<int> bracketAt(const QTextCursor& caret);

/// Types closing brackets ahead of time. Whoever types them anyway gets the text that they typed.
class BracketCloser {
public:
    /// False if that character is to be typed as usual. A `}` always is, after its stand-in has been taken
    /// away.
    bool type(QTextCursor& cursor, QChar character);
    /// Takes away a pair with nothing in it. False if the caret is not in one.
    bool erase(QTextCursor& cursor);

private:
    bool awaits(int position);

    QList<QTextCursor> m_closers; ///< Each selects one.
};

} // namespace lambent
