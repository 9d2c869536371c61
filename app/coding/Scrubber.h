#pragma once

#include "editor/CodeEditor.h"
#include "language/Literals.h"
#include "panels/Inspector.h"

namespace lambent {

/// Changes the numbers and colors in one editor by dragging, by keys and by a picker, while the renderer takes
/// them as uniforms. Each gesture is one undo step.
class Scrubber : public QObject {
    Q_OBJECT
public:
    /// Belongs to the editor.
    Scrubber(CodeEditor& editor, const SourceBuffer& buffer, const Workspace& workspace);
    ~Scrubber() override;

    // Each is false if there is no such thing at the caret, or that position.
    bool nudge(int steps, bool finely);
    bool pickColor(int position);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Number {
        language::NumberLiteral original;
        Span span; ///< As it stands now.
        double value = 0;
    };

    std::optional<Number> numberAt(int position) const;
    std::vector<Swatch> swatchesOn(const QTextBlock& line) const;
    void begin(std::vector<Number> numbers);
    void replace(Span& span, const QString& text);
    void write(bool trims);
    void end(bool keeps);
    void forget();
    void beginWithColor(const QTextBlock& line, const language::ColorLiteral& color);
    bool hoverOrPress(const QMouseEvent& mouse);
    void drag(const QMouseEvent& mouse);

    CodeEditor& m_editor;
    const SourceBuffer& m_buffer;
    Workspace m_workspace;
    std::vector<Number> m_numbers; ///< What the gesture changes, from left to right.
    double m_finestStep = 1;
    bool m_hasEdited = false;
    bool m_writing = false;
    std::optional<double> m_dragX; ///< Where the last step was made.
    QTimer m_keysAtRest;
    bool m_srgb = false;
};

} // namespace lambent
