#pragma once

#include <QLabel>

namespace lambent {

class CodeEditor;

/// Makes it a window that takes no focus, and hides when the editor loses that, scrolls or moves.
void floatOver(QWidget& popup, CodeEditor& editor);

/// Shows it below a rectangle of the editor's viewport, or above, or wherever the screen has room.
void showBeside(QWidget& popup, const CodeEditor& editor, const QRect& anchor, bool above);

/// For a Tip: plain text as HTML, in the editor's font or as prose. `stress` is a start and a length.
QString codeHtml(const CodeEditor& editor, const QString& code, std::pair<int, int> stress = {});
QString proseHtml(const QString& text, const QColor& color);

/// A few lines of help over the text.
class Tip : public QLabel {
    Q_OBJECT
public:
    Tip(CodeEditor& editor, const QString& name);

    void showAt(const QString& html, const QRect& anchor, bool above);

private:
    CodeEditor& m_editor;
};

} // namespace lambent
