#pragma once

#include "panels/PropertyForm.h"

class QComboBox;
class QLabel;
class QMenu;
class QToolButton;

namespace lambent {

class BufferView;
class ChecklistField;
class PassList;

/// The passes in their order, and the settings, targets and storage buffers of the selected one.
class PassesPanel : public Inspector {
    Q_OBJECT
public:
    PassesPanel(const Workspace& workspace, QWidget* parent);

    /// Thumbnails and tables are drawn only while this is set.
    void setInView(bool inView);

protected:
    void refresh(const Section& root) override;

private:
    void connectEdits();
    int selectedIndex() const;
    void select(int index);
    /// Sets a property of the selected pass.
    void change(const QString& key, const PropertyValue& value);
    void askForTarget();
    void showOutputs(const Pass& pass, Scene copy);

    QToolButton* m_add;
    QToolButton* m_remove;
    QToolButton* m_up;
    QToolButton* m_down;
    PassList* m_list;
    QLabel* m_hint;
    ChecklistField* m_into;
    ChecklistField* m_objects;
    PropertyForm* m_name = nullptr;
    PropertyForm* m_form;
    QComboBox* m_output; ///< The pass's targets and buffers, of which one is shown below.
    PropertyForm* m_target;
    PropertyForm* m_buffer;
    BufferView* m_table;
    QString m_selected; ///< The name of a pass.
    QString m_followed; ///< The selected program, when that last changed.
};

/// Lists the templates in a menu. Choosing one adds its passes, and selects the program to edit.
void listPassTemplates(QMenu& menu, const Workspace& workspace);

} // namespace lambent
