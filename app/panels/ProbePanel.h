#pragma once

#include "panels/Inspector.h"

class QComboBox;
class QLabel;
class QSpinBox;
class QToolButton;
class QTreeWidget;

namespace lambent {

/// The probed values in order of execution, and which iteration and corner they are of.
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
    void listLayers();
    void activate(int row);
    void listScopes(const Moment& moment);
    void listValues(const Moment& moment);
    void chooseIteration(int iteration);

    Workspace m_workspace;
    Inspection& m_inspection;
    QLabel* m_summary;
    QToolButton* m_back;
    QComboBox* m_layer;
    QComboBox* m_stage;
    QComboBox* m_scope;
    QSpinBox* m_iteration;
    QList<QToolButton*> m_steps;
    QTreeWidget* m_values;
    std::vector<Location> m_places; ///< The place in the code that each row stands for.
    std::map<int, Spot> m_texels;   ///< Where the rows that read a target lead.
    std::vector<int> m_scopes;
};

} // namespace lambent
