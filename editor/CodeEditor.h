#pragma once

#include "editor/Brackets.h"
#include "editor/LineNotes.h"
#include "editor/TextBox.h"

#include <array>
#include <functional>

namespace lambent {

class Gutter;

/// A problem to underline. Lines and columns count from 1; a length of 0 means the whole line.
struct Mark {
    int line = 1;
    int column = 1;
    int length = 0;
    bool isError = true;
    QString message;
    QString detail; ///< For the tool tip only.
};

/// Some characters of the document.
struct Span {
    int position = 0;
    int length = 0;

    int end() const { return position + length; }
    bool operator==(const Span&) const = default;
};

/// Text that stands for a color.
struct Swatch {
    Span span;
    QColor color;
};

struct EditorStyle {
    QFont font;
    int indentWidth = 4;
    bool closesBrackets = true;
};

/// Edits one GLSL document, which must outlive it, as must `highlighting`.
class CodeEditor : public TextBox {
    Q_OBJECT
public:
    enum class Highlight { Uses, Matches, Link };

    CodeEditor(QTextDocument& document, Highlighting& highlighting, QWidget* parent = nullptr);

    ~CodeEditor() override;

    void setEditorStyle(const EditorStyle& style);
    const EditorColors& colors() const { return m_colors; }

    /// Marks move with the text until they are set again.
    void setMarks(const std::vector<Mark>& marks);
    /// The gravest on that line; null if there is none.
    const Mark* markOn(const QTextBlock& block) const;
    QColor colorOf(const Mark& mark) const { return mark.isError ? m_colors.error : m_colors.warning; }
    /// Tints those lines, counted from 1. They too move with the text.
    void setStressedLines(const std::vector<int>& lines);
    std::vector<int> stressedLines() const;
    void setNotes(const std::vector<LineNote>& notes);
    /// Null if the line has none.
    const LineNote* noteOn(int line) const;

    /// The spans must be in the order of the text. They last until it changes.
    void setHighlights(Highlight kind, std::vector<Span> spans);
    const std::vector<Span>& highlights(Highlight kind) const
    {
        return m_highlights[static_cast<size_t>(kind)];
    }
    /// The bracket at the caret and then its partner, as far as there are any.
    std::vector<Span> bracketPair() const;
    /// It is asked about each line that is painted.
    void setSwatchFinder(std::function<std::vector<Swatch>(const QTextBlock&)> finder);
    std::vector<Swatch> swatchesOn(const QTextBlock& block) const;

    /// The name that the caret is in or next to.
    QString wordAtCaret() const;
    Span wordAt(int position) const;
    /// The position of the character under that point of the viewport, or -1 beside the text.
    int positionAt(QPoint point) const;
    /// The line's rectangle in the viewport.
    QRectF rectOf(const QTextBlock& block) const
    {
        return blockBoundingGeometry(block).translated(contentOffset());
    }
    /// The part of it that is on its first line.
    QRectF rectOf(const Span& span) const;
    std::vector<QTextBlock> linesInView() const;

    /// `line` and `column` count from 1, and are held within the text.
    int positionOf(int line, int column) const;
    void goTo(int line, int column);
    /// Scrolls it to the middle, unless it is in view.
    void select(const Span& span);
    void goToPartnerBracket();
    /// Applies one of the functions of Editing.h at the caret.
    void apply(const std::function<void(QTextCursor&)>& change);
    void toggleComment();
    void toggleFold(const QTextBlock& line);
    void toggleAllFolds();

Q_SIGNALS:
    void zoomRequested(int steps);
    /// What has been pasted is now all of the text.
    void pastedWhole();
    /// After it has gone into the text.
    void characterTyped(QChar character);
    void swatchClicked(int position);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;

private:
    struct PlacedMark {
        QTextCursor span;
        Mark mark;
    };

    // CodeEditor.cpp
    void applyTheme();
    void placeGutter();
    void followEdit(int position, int removed, int added);
    void followCaret();
    void keepCaretInSight();
    /// False if the key is Qt's to handle.
    bool editByKey(const QKeyEvent& key, QTextCursor& cursor);
    void makeRoomToType();
    void goHome(bool select);

    // CodeEditorPainting.cpp
    void updateSelections();
    void paintHighlights(QPainter& painter, const std::vector<QTextBlock>& lines);
    void paintLineEnds(QPainter& painter, const std::vector<QTextBlock>& lines);
    void paintMessage(QPainter& painter, const QTextBlock& block, const Mark& mark, double end,
                      double endBelow);
    /// Where the line's text ends.
    double endOf(const QTextBlock& block) const;

    Highlighting& m_highlighting;
    EditorColors m_colors;
    EditorStyle m_style;
    Gutter* m_gutter;
    std::vector<PlacedMark> m_marks;
    std::vector<QTextCursor> m_stressed;
    LineNotes m_notes;
    std::array<std::vector<Span>, 3> m_highlights;
    std::function<std::vector<Swatch>(const QTextBlock&)> m_swatchFinder;
    BracketCloser m_closer;
    bool m_showsBrackets = false;
    int m_zoomWheel = 0;
};

} // namespace lambent
