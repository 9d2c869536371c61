#pragma once

#include "panels/Inspector.h"

class QComboBox;

namespace lambent {

/// Plots of the selected light, measured only while they can be seen.
class PlotsPanel : public QWidget {
    Q_OBJECT
public:
    PlotsPanel(const Workspace& workspace, QWidget* parent);

    /// A dock behind another tab still counts as visible, so the window has to tell.
    void setInView(bool inView);
    /// Empty while none can be seen.
    std::optional<PlotKind> shownKind() const;
    void setKind(PlotKind kind);

private:
    void measure();

    Workspace m_workspace;
    QComboBox* m_kind;
    bool m_inView = false;
};

} // namespace lambent
