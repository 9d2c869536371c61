#include "editor/Folding.h"

#include "editor/Brackets.h"
#include "editor/Highlighting.h"

#include <QAbstractTextDocumentLayout>
#include <QTextDocument>

namespace lambent::folding {
namespace {

/// The column of the last brace that the line leaves open; -1 if there is none.
int openBraceIn(const QTextBlock& line)
{
    const QString text = line.text();
    int depth = 0;
    for (auto column = static_cast<int>(text.lastIndexOf('{') < 0 ? -1 : text.size() - 1); column >= 0;
         --column)
        if ((text[column] == '{' || text[column] == '}') && !isComment(line, column) &&
            (depth += text[column] == '}' ? 1 : -1) < 0)
            return column;
    return -1;
}

bool opensComment(const QTextBlock& line)
{
    const QString text = line.text().trimmed();
    return text.startsWith("/*") && !text.contains("*/");
}

/// The line that closes what this one opens, and stays in sight. Invalid if there is none.
QTextBlock closingLine(const QTextBlock& line)
{
    const QTextDocument& document = *line.document();
    if (opensComment(line))
        return document.find("*/", line.next().position()).block();
    const int brace = openBraceIn(line);
    const auto partner =
        brace >= 0 ? partnerOf(document, line.position() + brace, document.blockCount()) : std::nullopt;
    return partner ? document.findBlock(*partner) : QTextBlock();
}

void setShown(const QTextBlock& first, const QTextBlock& end, bool shown)
{
    int length = 0;
    for (QTextBlock line = first; line.isValid() && line != end; line = line.next()) {
        line.setVisible(shown);
        line.setLineCount(shown ? 1 : 0);
        length += line.length();
    }
    if (length == 0)
        return;
    auto* document = QTextCursor(first).document();
    document->markContentsDirty(first.position(), length);
    Q_EMIT document->documentLayout()->documentSizeChanged(document->documentLayout()->documentSize());
}

} // namespace

bool canFold(const QTextBlock& line)
{
    return line.next().isValid() && (opensComment(line) || openBraceIn(line) >= 0);
}

bool isFolded(const QTextBlock& line)
{
    return line.isVisible() && line.next().isValid() && !line.next().isVisible();
}

QTextBlock nextShown(const QTextBlock& line)
{
    QTextBlock next = line.next();
    while (next.isValid() && !next.isVisible())
        next = next.next();
    return next;
}

void toggle(const QTextBlock& line)
{
    if (isFolded(line))
        setShown(line.next(), nextShown(line), true);
    else if (const QTextBlock end = canFold(line) ? closingLine(line) : QTextBlock(); end.isValid())
        setShown(line.next(), end, false);
}

QTextBlock foldAround(const QTextBlock& line)
{
    if (!canFold(line) && line.next().text().trimmed() == "{")
        return line.next();
    for (QTextBlock above = line; above.isValid(); above = above.previous())
        if (above.isVisible() && canFold(above) && closingLine(above).blockNumber() >= line.blockNumber())
            return above;
    return {};
}

void toggleAll(QTextDocument& document)
{
    bool anyFolded = false;
    for (QTextBlock line = document.begin(); line.isValid(); line = line.next())
        anyFolded |= !line.isVisible();
    if (anyFolded)
        return setShown(document.begin(), {}, true);
    for (QTextBlock line = document.begin(); line.isValid(); line = nextShown(line))
        toggle(line);
}

void reveal(const QTextBlock& first, const QTextBlock& last)
{
    QTextBlock start = first;
    while (!start.isVisible() && start.previous().isValid())
        start = start.previous();
    const bool touchesOnlyHead = first == last && first.isVisible() && canFold(first);
    const QTextBlock end = nextShown(last);
    bool hides = false;
    for (QTextBlock line = start; !touchesOnlyHead && line.isValid() && line != end; line = line.next())
        hides |= !line.isVisible();
    if (hides)
        setShown(start, end, true);
}

} // namespace lambent::folding
