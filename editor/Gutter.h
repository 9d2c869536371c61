#pragma once

#include <QWidget>

namespace lambent {

class CodeEditor;

/// Beside each line: a swatch of its colors, its number, and the arrow that folds it.
class Gutter : public QWidget {
    Q_OBJECT
public:
    explicit Gutter(CodeEditor& editor);

    QSize sizeHint() const override;
    QRectF swatchRect(double top) const;
    QRectF arrowRect(double top) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    double cell() const;

    CodeEditor& m_editor;
};

} // namespace lambent
