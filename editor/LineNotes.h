#pragma once

#include "editor/Highlighting.h"

#include <QTextCursor>

class QPainter;

namespace lambent {

/// What is shown at the end of a line, such as the values that it gave.
struct LineNote {
    struct Part {
        QString name;
        QString value;
        QColor swatch; ///< None unless it is valid.

        bool operator==(const Part&) const = default;
    };

    int line = 1;
    std::vector<Part> parts;
    bool dimsLine = false;

    bool operator==(const LineNote&) const = default;
    QString toString() const;
};

/// A document's notes. They move with the text until they are set again.
class LineNotes {
public:
    void set(const std::vector<LineNote>& notes, QTextDocument& document);
    bool isEmpty() const { return m_placed.empty(); }
    /// Null if it has none.
    const LineNote* on(const QTextBlock& block) const;

private:
    std::vector<std::pair<QTextCursor, LineNote>> m_placed;
};

/// `row` is the line's whole width, and its text ends at `textEnd`. A single value that would be out of sight
/// may cover that end. Returns where the note ends.
double paintNote(QPainter& painter, const LineNote& note, const QRectF& row, double textEnd, bool mayCoverText,
                 const EditorColors& colors);

} // namespace lambent
