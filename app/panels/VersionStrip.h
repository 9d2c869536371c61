#pragma once

#include "panels/Inspector.h"

#include <QListWidget>

namespace lambent {

class Viewport;

/// Keeps a version whenever the user pauses at a new look, and shows them all to go back to.
class VersionStrip : public QListWidget {
    Q_OBJECT
public:
    VersionStrip(const Workspace& workspace, Viewport& viewport, QWidget* parent);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void keepVersion();
    void list();
    void markPresent();
    size_t versionAt(int row) const
    {
        return m_workspace.document.versions().all().size() - 1 - static_cast<size_t>(row);
    }

    Workspace m_workspace;
    Viewport& m_viewport;
    QTimer m_pause;
};

} // namespace lambent
