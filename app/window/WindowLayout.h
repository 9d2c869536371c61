#pragma once

#include "window/WindowParts.h"

class QDockWidget;

namespace lambent {

class PlotsPanel;

/// The window's docked panels, and where they and the splitters stand from one run to the next.
class WindowLayout : public QObject {
    Q_OBJECT
public:
    /// Makes the docks. Both arguments must outlive this.
    WindowLayout(const WindowParts& parts, QSettings& settings);
    /// Destroys the docks, whose panels refer to the window's members.
    ~WindowLayout() override;

    const QList<QDockWidget*>& docks() const { return m_docks; }
    PlotsPanel& plots() const { return *m_plots; }

    /// Call before the window is shown.
    void restoreSize();
    /// Call once it has been shown. Docks that are sized any earlier drift a little at each start.
    void restoreDocks();
    void save();
    void reset();
    /// Brings the Shader panel to the front.
    void showControls();
    /// Hides all the panels, or brings them back as they were.
    void togglePanels();

private:
    const WindowParts& m_parts;
    QMainWindow& m_window;
    QSettings& m_settings;
    QList<QDockWidget*> m_docks;
    PlotsPanel* m_plots = nullptr;
    QByteArray m_docksBeforeHiding;
};

} // namespace lambent
