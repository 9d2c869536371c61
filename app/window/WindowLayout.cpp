#include "window/WindowLayout.h"

#include "coding/CodeCommands.h"
#include "editor/CodeEditor.h"
#include "panels/BindingsPanel.h"
#include "panels/EditorTabs.h"
#include "panels/LightsPanel.h"
#include "panels/MaterialPanel.h"
#include "panels/PassesPanel.h"
#include "panels/PlotsPanel.h"
#include "panels/ProbePanel.h"
#include "panels/ScenePanels.h"
#include "panels/ShaderPanel.h"
#include "viewport/Viewport.h"
#include "window/DockTitles.h"

#include <QApplication>
#include <QDockWidget>
#include <QScreen>
#include <QSettings>
#include <QSplitter>

namespace lambent {
namespace {

/// A stored layout of another version is ignored. Raise it when a dock is added.
constexpr int layoutVersion = 2;
/// The docks about the scene come before it, and the others about the shader after it.
constexpr int shaderDock = 5;

/// A panel behind a tab is only made once it comes to the front, since making and styling it would hold up the
/// launch. Until then the dock holds an empty widget.
template <class Panel>
void fillWhenShown(QDockWidget& dock, const Workspace& workspace)
{
    dock.widget()->setMinimumSize(1, 1); // Qt would otherwise give a dock without a title a negative height.
    QObject::connect(&dock, &QDockWidget::visibilityChanged, &dock, [&dock, workspace](bool isInView) {
        if (!isInView || qobject_cast<Panel*>(dock.widget()))
            return;
        dock.widget()->deleteLater();
        dock.setWidget(new Panel(workspace, &dock));
        dock.widget()->show();
    });
}

void stackDocks(QMainWindow& window, const QList<QDockWidget*>& docks)
{
    for (QDockWidget* dock : docks.mid(1))
        window.tabifyDockWidget(docks.first(), dock);
    docks.first()->raise();
}

} // namespace

WindowLayout::WindowLayout(const WindowParts& parts, QSettings& settings)
    : m_parts(parts), m_window(parts.window), m_settings(settings)
{
    const auto add = [this](const QString& title, QWidget* panel) {
        auto* dock = new QDockWidget(title, &m_window);
        dock->setObjectName(title);
        dock->setWidget(panel);
        return m_docks.emplace_back(dock);
    };
    add("Lights", new LightsPanel(m_parts.workspace, &m_window));
    fillWhenShown<MaterialPanel>(*add("Material", new QWidget), m_parts.workspace);
    fillWhenShown<ObjectsPanel>(*add("Scene", new QWidget), m_parts.workspace);
    QDockWidget* passes = add("Passes", new QWidget);
    fillWhenShown<PassesPanel>(*passes, m_parts.workspace);
    connect(passes, &QDockWidget::visibilityChanged, passes, [passes](bool isInView) {
        if (auto* panel = qobject_cast<PassesPanel*>(passes->widget()))
            panel->setInView(isInView);
    });
    fillWhenShown<ViewPanel>(*add("View", new QWidget), m_parts.workspace);
    add("Shader", new ShaderPanel(m_parts.workspace, &m_window));
    fillWhenShown<BindingsPanel>(*add("Bindings", new QWidget), m_parts.workspace);
    auto* probe = new ProbePanel(m_parts.workspace, &m_window);
    auto* plots = m_plots = new PlotsPanel(m_parts.workspace, &m_window);
    QDockWidget* probeDock = add("Probe", probe);
    connect(add("Plots", plots), &QDockWidget::visibilityChanged, plots, &PlotsPanel::setInView);
    connect(probe, &ProbePanel::activated, m_parts.tabs, &EditorTabs::goTo);
    connect(&m_parts.preview().inspection(), &Inspection::changed, probeDock,
            [this, probeDock, hadTrace = false]() mutable {
                const bool hasTrace = m_parts.preview().inspection().answers().trace != nullptr;
                if (!std::exchange(hadTrace, hasTrace) && hasTrace)
                    probeDock->raise();
            });
    m_window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    connect(m_parts.viewport, &Viewport::lightPicked, m_docks.first(), &QWidget::raise);
    connect(m_parts.codeCommands, &CodeCommands::uniformAdded, this, &WindowLayout::showControls);
    letTabsStandForTitles(m_window, m_docks);
}

WindowLayout::~WindowLayout()
{
    qDeleteAll(m_docks);
}

void WindowLayout::showControls()
{
    if (!m_parts.appearance.isPresenting() && m_docksBeforeHiding.isEmpty())
        m_docks[shaderDock]->show();
    m_docks[shaderDock]->raise();
}

void WindowLayout::reset()
{
    m_docksBeforeHiding.clear();
    for (QDockWidget* dock : std::as_const(m_docks)) {
        dock->hide(); // Until they are stacked, they would need a taller window.
        dock->setFloating(false);
        m_window.addDockWidget(Qt::RightDockWidgetArea, dock);
    }
    const auto showStacked = [this](const QList<QDockWidget*>& docks) {
        stackDocks(m_window, docks);
        for (QDockWidget* dock : docks)
            dock->show();
        docks.first()->raise();
    };
    constexpr int roomForTwoPanels = 560;
    if (m_window.height() < roomForTwoPanels) {
        showStacked(m_docks);
    } else {
        showStacked(m_docks.first(shaderDock));
        showStacked(m_docks.mid(shaderDock));
        m_window.resizeDocks({m_docks.first(), m_docks[shaderDock]}, {570, 430}, Qt::Vertical);
    }
    m_window.resizeDocks({m_docks.first()}, {1}, Qt::Horizontal);
    m_parts.sides->setSizes({4700, 5300});
    m_parts.codeSide->setSizes(
        {m_window.height(), std::min(6 * m_window.fontMetrics().height(), m_window.height() / 8)});
}

void WindowLayout::restoreSize()
{
    // Not all window systems maximize, so the size itself leaves room for a title bar.
    constexpr QSize roomy(1600, 960);
    if (!m_window.restoreGeometry(m_settings.value("window/geometry").toByteArray())) {
        m_window.resize(roomy.boundedTo(m_window.screen()->availableSize() - QSize(4, 32)));
        if (m_window.size() != roomy)
            m_window.setWindowState(Qt::WindowMaximized);
    }
    reset();
}

void WindowLayout::restoreDocks()
{
    const QByteArray docks = m_settings.value("window/docks").toByteArray();
    m_window.restoreState(docks, layoutVersion);
    constexpr int roomForThreeColumns = 800;
    if (docks.isEmpty() ? m_window.width() < roomForThreeColumns
                        : m_settings.value("window/docksHidden").toBool()) {
        togglePanels();
        m_parts.report("F10 shows the panels");
    }
    m_parts.sides->restoreState(m_settings.value("window/sides").toByteArray());
    m_parts.codeSide->restoreState(m_settings.value("window/code").toByteArray());
}

void WindowLayout::save()
{
    if (m_parts.appearance.isPresenting()) // Its layout is not the one to come back to.
        return;
    m_settings.setValue("window/geometry", m_window.saveGeometry());
    const bool hidden = !m_docksBeforeHiding.isEmpty();
    m_settings.setValue("window/docks", hidden ? m_docksBeforeHiding : m_window.saveState(layoutVersion));
    m_settings.setValue("window/docksHidden", hidden);
    m_settings.setValue("window/sides", m_parts.sides->saveState());
    m_settings.setValue("window/code", m_parts.codeSide->saveState());
}

void WindowLayout::togglePanels()
{
    if (m_parts.appearance.isPresenting())
        return;
    FileCommands::commitTypedNumber();
    if (m_window.restoreState(std::exchange(m_docksBeforeHiding, {}), layoutVersion))
        return;
    if (std::ranges::all_of(m_docks, &QWidget::isHidden))
        return reset();
    m_docksBeforeHiding = m_window.saveState(layoutVersion);
    for (QDockWidget* dock : std::as_const(m_docks)) {
        if (dock->isAncestorOf(QApplication::focusWidget()) && m_parts.tabs->currentEditor())
            m_parts.tabs->currentEditor()->setFocus();
        dock->hide();
    }
}

} // namespace lambent
