#pragma once

#include "panels/ShaderPanel.h"

namespace lambent {

class PropertyForm;

/// The controls that the instructor has pinned, for presenting.
class PinnedPanel : public ControlsPanel {
    Q_OBJECT
public:
    PinnedPanel(const Workspace& workspace, QWidget* parent);

    QSize sizeHint() const override { return widget()->sizeHint(); }
    QSize minimumSizeHint() const override { return {}; }

protected:
    void refresh(const Section& root) override;
    bool marksPins() const override { return false; }
    bool showsCamera() const override { return true; }

private:
    QWidget* m_rows;
    QStringList m_keys;
    std::vector<std::pair<PropertyForm*, QString>> m_forms; ///< Each with its section's path.
};

} // namespace lambent
