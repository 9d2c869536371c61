#pragma once

#include "panels/Inspector.h"

class QLabel;

namespace lambent {

class BindingRow;

/// Every input of the shader, with what feeds it.
class BindingsPanel : public Inspector {
    Q_OBJECT
public:
    BindingsPanel(const Workspace& workspace, QWidget* parent);

protected:
    void refresh(const Section& root) override;

private:
    void choose(const QString& key, const std::optional<Binding>& binding);

    QLabel* m_summary;

    QWidget* m_rowsWidget;
    QLabel* m_library;
    std::vector<BindingRow*> m_rows; ///< Children of m_rowsWidget.
};

} // namespace lambent
