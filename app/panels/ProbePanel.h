#pragma once

#include "panels/Inspector.h"

class QComboBox;
class QLabel;
class QSpinBox;
class QToolButton;
class QTreeWidget;

namespace lambent {

/// The probed values in order of execution, and which pass and corner they are of.
class ProbePanel : public QWidget {
    Q_OBJECT
public:
    ProbePanel(const Workspace& workspace, QWidget* parent);

Q_SIGNALS:
    void activated(const lambent::Location& location);

protected:
    void showEvent(QShowEvent* event) override;

private:
    Stage stage() const;
    void refresh();
    void listScopes(const Moment& moment);
    void listValues(const Moment& moment);
    void choosePass(int pass);

    Workspace m_workspace;
    Study& m_study;
    QLabel* m_summary;
    QComboBox* m_stage;
    QComboBox* m_scope;
    QSpinBox* m_pass;
    QList<QToolButton*> m_steps;
    QTreeWidget* m_values;
    std::vector<Location> m_places; ///< Of each row.
    std::vector<int> m_scopes;
};

} // namespace lambent
