#pragma once

#include "scene/Property.h"

#include <QWidget>

class QComboBox;

namespace lambent {

/// What an editor shows: `text` for text and files, `numbers` for everything else.
struct FieldValue {
    std::vector<double> numbers;
    QString text;
    QString placeholder; ///< What an empty source stands for, if that is not nothing.
};

struct FieldSpec {
    PropertyInfo info;
    // The shape of a Vector or Color.
    int rows = 3;
    int columns = 1;
    bool whole = false;
};

/// The controls for one value.
class ValueEditor : public QWidget {
    Q_OBJECT
public:
    using QWidget::QWidget;

    /// Does not emit edited(). `srgb` tells how the display shows colors.
    virtual void showValue(const FieldValue& value, bool srgb) = 0;

Q_SIGNALS:
    void edited(const lambent::FieldValue& value);
    /// The edits between these belong together.
    void gestureBegan();
    void gestureEnded();
};

/// For a scrolling panel: it can be narrow, and leaves the wheel to the panel.
QComboBox* makeDropdown(QWidget* parent);

ValueEditor* makeValueEditor(const FieldSpec& spec, QWidget* parent);
ValueEditor* makeNumberEditor(const FieldSpec& spec, QWidget* parent);

} // namespace lambent
