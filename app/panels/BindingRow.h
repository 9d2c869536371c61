#pragma once

#include "linking/Inputs.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QToolButton;

namespace lambent {

/// One input's name, over dropdowns for what feeds it. The row's object name is "bindings." and the input's
/// key.
class BindingRow : public QWidget {
    Q_OBJECT
public:
    explicit BindingRow(QWidget* parent);

    /// `picture` is what the scene puts on a sampler, which goes before its binding.
    void showInput(const glsl::Input& input, const Binding& binding, const QString& picture);

Q_SIGNALS:
    /// Without a binding, the input is left to be inferred again.
    void chosen(const QString& key, const std::optional<lambent::Binding>& binding);

private:
    QComboBox* addDropdown(const QString& name, const std::function<void(Binding&, int)>& apply);
    void listSources();
    void listOptions();

    glsl::Input m_input;
    QString m_picture;
    QLabel* m_name;
    QLabel* m_mark;
    QToolButton* m_reset;
    QComboBox* m_source;
    QComboBox* m_space;
    QComboBox* m_slot;
    QComboBox* m_order;
};

} // namespace lambent
