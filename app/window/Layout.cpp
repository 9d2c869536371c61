#include "coding/Coding.h"
#include "editor/CodeEditor.h"
#include "panels/BindingsPanel.h"
#include "panels/EditorTabs.h"
#include "panels/LightsPanel.h"
#include "panels/PlotsPanel.h"
#include "panels/ProbePanel.h"
#include "panels/ScenePanels.h"
#include "panels/ShaderPanel.h"
#include "viewport/Viewport.h"
#include "window/DockTitles.h"
#include "window/MainWindow.h"

#include <QApplication>
#include <QDockWidget>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace lambent {
namespace {

/// Version 0 has no place for the Bindings, Probe and Plots panels.
constexpr int layoutVersion = 1;
/// The docks about the scene come before it, and the others about the shader after it.
constexpr int shaderDock = 4;

void stackDocks(QMainWindow& window, const QList<QDockWidget*>& docks)
{
    for (QDockWidget* dock : docks.mid(1))
        window.tabifyDockWidget(docks.first(), dock);
    docks.first()->raise();
}

} // namespace

void MainWindow::makeDocks()
{
    const auto add = [this](const QString& title, QWidget* panel) {
        auto* dock = new QDockWidget(title, this);
        dock->setObjectName(title);
        dock->setWidget(panel);
        return m_docks.emplace_back(dock);
    };
    add("Lights", new LightsPanel(m_workspace, this));
    add("Material", new MaterialPanel(m_workspace, this));
    add("Scene", new ObjectsPanel(m_workspace, this));
    add("View", new ViewPanel(m_workspace, this));
    add("Shader", new ShaderPanel(m_workspace, this));
    add("Bindings", new BindingsPanel(m_workspace, this));
    auto* probe = new ProbePanel(m_workspace, this);
    auto* plots = m_plots = new PlotsPanel(m_workspace, this);
    QDockWidget* probeDock = add("Probe", probe);
    connect(add("Plots", plots), &QDockWidget::visibilityChanged, plots, &PlotsPanel::setInView);
    connect(probe, &ProbePanel::activated, m_tabs, &EditorTabs::goTo);
    connect(&m_preview.study(), &Study::changed, probeDock, [this, probeDock, hadTrace = false]() mutable {
        const bool hasTrace = m_preview.study().answers().trace != nullptr;
        if (!std::exchange(hadTrace, hasTrace) && hasTrace)
            probeDock->raise();
    });
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    connect(m_viewport, &Viewport::lightPicked, m_docks.first(), &QWidget::raise);
    connect(m_coding, &Coding::uniformAdded, this, [this] {
        m_docks[shaderDock]->show();
        m_docks[shaderDock]->raise();
    });
    letTabsStandForTitles(*this, m_docks);
}

void MainWindow::resetLayout()
{
    m_docksBeforeHiding.clear();
    for (QDockWidget* dock : std::as_const(m_docks)) {
        dock->hide(); // Until they are stacked, they would need a taller window.
        dock->setFloating(false);
        addDockWidget(Qt::RightDockWidgetArea, dock);
    }
    const auto showStacked = [this](const QList<QDockWidget*>& docks) {
        stackDocks(*this, docks);
        for (QDockWidget* dock : docks)
            dock->show();
        docks.first()->raise();
    };
    constexpr int roomForTwoPanels = 560;
    if (height() < roomForTwoPanels) {
        showStacked(m_docks);
    } else {
        showStacked(m_docks.first(shaderDock));
        showStacked(m_docks.mid(shaderDock));
        resizeDocks({m_docks.first(), m_docks[shaderDock]}, {570, 430}, Qt::Vertical);
    }
    resizeDocks({m_docks.first()}, {1}, Qt::Horizontal);
    m_sides->setSizes({4700, 5300});
    m_codeSide->setSizes({height(), std::min(6 * fontMetrics().height(), height() / 8)});
}

void MainWindow::restoreLayout()
{
    // Not all window systems maximize, so the size itself leaves room for a title bar.
    constexpr QSize roomy(1600, 960);
    if (!restoreGeometry(m_settings.value("window/geometry").toByteArray())) {
        resize(roomy.boundedTo(screen()->availableSize() - QSize(4, 32)));
        if (size() != roomy)
            setWindowState(Qt::WindowMaximized);
    }
    resetLayout();
}

/// Docks that are sized before the window has been laid out drift a little at each start.
void MainWindow::showEvent(QShowEvent* event)
{
    QMainWindow::showEvent(event);
    if (std::exchange(m_wasShown, true))
        return;
    const QByteArray docks = m_settings.value("window/docks").toByteArray();
    if (!restoreState(docks, layoutVersion) && restoreState(docks))
        stackDocks(*this, m_docks.mid(shaderDock));
    constexpr int roomForThreeColumns = 800;
    if (docks.isEmpty() ? width() < roomForThreeColumns : m_settings.value("window/docksHidden").toBool()) {
        togglePanels();
        report("F10 shows the panels");
    }
    m_sides->restoreState(m_settings.value("window/sides").toByteArray());
    m_codeSide->restoreState(m_settings.value("window/code").toByteArray());
}

void MainWindow::saveLayout()
{
    if (m_presentation) // Its layout is not the one to come back to.
        return;
    m_settings.setValue("window/geometry", saveGeometry());
    const bool hidden = !m_docksBeforeHiding.isEmpty();
    m_settings.setValue("window/docks", hidden ? m_docksBeforeHiding : saveState(layoutVersion));
    m_settings.setValue("window/docksHidden", hidden);
    m_settings.setValue("window/sides", m_sides->saveState());
    m_settings.setValue("window/code", m_codeSide->saveState());
}

void MainWindow::togglePanels()
{
    FileCommands::commitTypedNumber();
    if (restoreState(std::exchange(m_docksBeforeHiding, {}), layoutVersion))
        return;
    if (std::ranges::all_of(m_docks, &QWidget::isHidden))
        return resetLayout();
    m_docksBeforeHiding = saveState(layoutVersion);
    for (QDockWidget* dock : std::as_const(m_docks)) {
        if (dock->isAncestorOf(QApplication::focusWidget()) && m_tabs->currentEditor())
            m_tabs->currentEditor()->setFocus();
        dock->hide();
    }
}

} // namespace lambent
