#pragma once

#include <QTextCursor>

// What keys do to code. Each is one undo step.

namespace lambent::editing {

/// Keeps the indentation, one level deeper after an opening brace.
void breakLine(QTextCursor& cursor, int indentWidth);

/// Call before an opening brace is typed. It lines the brace up with its `if`. Returns whether its body is
/// there already, indented below.
bool prepareBrace(QTextCursor& cursor);

/// Lines a brace that is typed first on its line up with the one that it closes.
void closeBrace(QTextCursor& cursor);

/// Indents the selected lines, or without a selection goes to the next tab stop.
void indent(QTextCursor& cursor, int indentWidth);
void unindent(QTextCursor& cursor, int indentWidth);
/// In the spaces that begin a line, goes back to the tab stop before. False anywhere else.
bool eraseIndentation(QTextCursor& cursor, int indentWidth);

// These work on the selected lines, which stay selected.
void moveLinesUp(QTextCursor& cursor);
void moveLinesDown(QTextCursor& cursor);
void duplicateLines(QTextCursor& cursor);
void deleteLines(QTextCursor& cursor);

/// Comments the selected lines out or, if they all are, back in.
void toggleComment(QTextCursor& cursor);

} // namespace lambent::editing
