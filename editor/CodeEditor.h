#pragma once

#include "editor/LineNotes.h"

#include <QPlainTextEdit>

namespace lambent {

/// A problem to underline. Lines and columns count from 1; a length of 0 means the whole line.
struct Mark {
    int line = 1;
    int column = 1;
    int length = 0;
    bool isError = true;
    QString message;
};

/// Edits one GLSL document, which must outlive it, as must `highlighting`.
class CodeEditor : public QPlainTextEdit {
    Q_OBJECT
public:
    CodeEditor(QTextDocument& document, Highlighting& highlighting, QWidget* parent = nullptr);

    /// Marks move with the text until they are set again.
    void setMarks(const std::vector<Mark>& marks);
    void setNotes(const std::vector<LineNote>& notes);
    /// Null if the line has none.
    const LineNote* noteOn(int line) const;
    /// The name that the caret is in or next to.
    QString wordAtCaret() const;
    void setPointSize(double size);
    void goTo(int line, int column);
    void toggleComment();

Q_SIGNALS:
    void zoomRequested(int steps);
    /// What has been pasted is now all of the text.
    void pastedWhole();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    bool canInsertFromMimeData(const QMimeData* source) const override;
    void insertFromMimeData(const QMimeData* source) override;

private:
    class Gutter;
    struct PlacedMark {
        QTextCursor span;
        Mark mark;
    };

    void applyTheme();
    void placeGutter();
    void updateSelections();
    void paintGutter(QPainter& painter);
    void paintMessage(QPainter& painter, const QTextBlock& block, const Mark& mark, double end,
                      double endBelow);
    /// Where the line's text ends.
    double endOf(const QTextBlock& block) const;
    void goHome(bool select);
    /// The gravest on that line; null if there is none.
    const Mark* markOn(const QTextBlock& block) const;
    QColor colorOf(const Mark& mark) const { return mark.isError ? m_colors.error : m_colors.warning; }
    QRectF rectOf(const QTextBlock& block) const
    {
        return blockBoundingGeometry(block).translated(contentOffset());
    }

    Highlighting& m_highlighting;
    EditorColors m_colors;
    QWidget* m_gutter;
    std::vector<PlacedMark> m_marks;
    LineNotes m_notes;
    int m_zoomWheel = 0;
};

} // namespace lambent
