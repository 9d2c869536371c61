#pragma once

#include "fields/ValueEditor.h"

class QBoxLayout;
class QCheckBox;

namespace lambent {

/// One row of an inspector: a label and an editor.
class Field : public QWidget {
    Q_OBJECT
public:
    Field(const FieldSpec& spec, QWidget* parent);

    static int labelWidth(const QFontMetrics& metrics)
    {
        return metrics.horizontalAdvance("Clipped pixels") + 4;
    }

    ValueEditor& editor() const { return *m_editor; }
    void append(QWidget* widget);

    /// Checks or clears the box that an optional value has as its label.
    void showPresent(bool present);

    /// A dimmed field still works; it only tells that the shader does not read it.
    void setDimmed(bool dimmed);
    bool isDimmed() const { return graphicsEffect() != nullptr; }

    /// Marks it as one that shows while presenting.
    void setPinned(bool pinned);

Q_SIGNALS:
    void presenceToggled(bool present);

protected:
    void changeEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    bool m_pinned = false;
    QString m_help;
    QBoxLayout* m_layout;
    QCheckBox* m_present = nullptr;
    ValueEditor* m_editor;
};

/// Lays out `row` like a Field, for a control that is no ValueEditor.
void layOutAsField(QWidget& row, const QString& label, QWidget* control);

} // namespace lambent
