#include "document/Edits.h"
#include "look/Widgets.h"
#include "panels/EditorTabs.h"
#include "panels/ProblemsPanel.h"
#include "panels/VersionStrip.h"
#include "scene/SceneDescription.h"
#include "teaching/LessonPanel.h"
#include "viewport/Viewport.h"
#include "window/CodeMenus.h"
#include "window/CommandPalette.h"
#include "window/EditCommands.h"
#include "window/InspectMenu.h"
#include "window/MainWindow.h"
#include "window/MenuCommand.h"
#include "window/PreferencesDialog.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>
#include <QToolButton>

namespace lambent {

void MainWindow::makeFileMenu(QToolBar& toolBar)
{
    QMenu& menu = *menuBar()->addMenu("&File");
    toolBar.addAction(addCommand(menu, "new", "&New", "Ctrl+N", [this] { m_files.open({}); }));
    toolBar.addAction(addCommand(menu, "open", "&Open…", "Ctrl+O", [this] { m_files.openByDialog(); }));
    QMenu* recent = menu.addMenu("Open &Recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { m_files.listRecent(*recent); });
    menu.addSeparator();
    toolBar.addAction(addCommand(menu, "save", "&Save", "Ctrl+S", [this] { m_files.save(); }));
    addCommand(menu, {}, "Save &As…", "Ctrl+Shift+S", [this] { m_files.saveAs(); });
    menu.addSeparator();
    toolBar.addAction(addCommand(menu, "model", "&Import Model…", "Ctrl+I", [this] {
        m_viewport->setFocus();
        m_files.importByDialog();
    }));
    addExportCommands(*menu.addMenu("&Export"));
    menu.addSeparator();
    addCommand(menu, {}, "&Quit", "Ctrl+Q", [this] { close(); });
    toolBar.addSeparator();
}

void MainWindow::makeEditMenu(QToolBar& toolBar)
{
    QMenu& menu = *menuBar()->addMenu("&Edit");
    toolBar.addActions((new EditCommands(m_document, *m_tabs, menu))->undoAndRedo());
    const CodeSide side{*m_tabs, *m_findBar, *m_problems, *m_coding, m_preview.texts()};
    addTextCommands(menu, side);
    menu.addSeparator();
    QAction* versions = addCommand(menu, "history", "E&arlier Versions", "Ctrl+Shift+H", [this](bool shown) {
        m_versions->setVisible(shown);
        if (QWidget* next = shown ? static_cast<QWidget*>(m_versions) : m_tabs->currentEditor())
            next->setFocus();
    });
    versions->setCheckable(true);
    toolBar.addAction(versions);
    toolBar.addSeparator();
    addCommand(menu, {}, "Preference&s…", {}, [this] {
        auto* dialog = new PreferencesDialog(m_preferences, this);
        connect(dialog, &PreferencesDialog::changed, this, &MainWindow::setPreferences);
        dialog->open();
    });
    fillCodeMenu(*menuBar()->addMenu("&Code"), side);
}

void MainWindow::makePresetMenu(QToolBar& toolBar)
{
    QMenu& menu = *menuBar()->addMenu("&Presets");
    const QAction* gallery = addCommand(menu, "presets", "&Gallery…", "Ctrl+E", [this] { showGallery(); });
    QAction* previous =
        addCommand(menu, "previous", "&Previous Preset", "Alt+Left", [this] { stepPreset(-1); });
    QAction* next = addCommand(menu, "next", "&Next Preset", "Alt+Right", [this] { stepPreset(1); });
    QAction* reset = addCommand(menu, "reset", "&Reset Preset…", {},
                                [this] { m_files.resetPreset(QString(m_document.preset())); });
    connect(&m_document, &Document::changed, reset,
            [this, reset] { reset->setEnabled(!m_document.preset().isEmpty() && m_document.isModified()); });

    m_presetButton = new QToolButton(this);
    m_presetButton->setIcon(gallery->icon());
    m_presetButton->setToolTip(gallery->toolTip());
    m_presetButton->setAccessibleName("Presets");
    m_presetButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_presetButton->setProperty("framed", true);
    m_presetButton->setMinimumWidth(220);
    connect(m_presetButton, &QToolButton::clicked, this, &MainWindow::showGallery);
    toolBar.addAction(previous);
    toolBar.addWidget(m_presetButton);
    toolBar.addActions({next, reset});
    toolBar.addSeparator();
}

void MainWindow::makeSceneMenu()
{
    QMenu& menu = *menuBar()->addMenu("&Scene");
    menu.addMenu(m_stageMenu);
    addCommand(menu, {}, "&Bake Static Lights", "Ctrl+B", [this] { bakeLights(m_document.history()); });
    addCommand(menu, "play", "&Play or Pause", "F5",
               [this] { m_preview.clock().setPlaying(!m_preview.clock().isPlaying()); });
}

void MainWindow::listStages()
{
    m_stageMenu->clear();
    const auto offer = [this](Stage stage, const QString& name) {
        const bool present = !m_document.scene().shaders[stage].isEmpty();
        addCommand(*m_stageMenu, present ? "remove" : "add", (present ? "Remove " : "Add ") + name, {},
                   [this, stage, present] {
                       if (present) {
                           removeStage(m_document, stage);
                       } else {
                           addStage(m_document, stage);
                           m_tabs->reveal(m_document.scene().shaders[stage]);
                       }
                   });
    };
    const SharedSource& source = m_preview.latestBuild().source;
    const bool sketch = source && source->dialect == Dialect::Shadertoy;
    if (!sketch) {
        offer(Stage::TessEvaluation, "&Tessellation Shaders");
        offer(Stage::Geometry, "&Geometry Shader");
    }
    if (sketch || !m_document.scene().sketch.all().isEmpty())
        listSketchParts();
    m_stageMenu->addSeparator();
    addCommand(*m_stageMenu, "open", "&Use Shader Files…", {}, [this] { m_files.chooseShaderByDialog(); });
}

void MainWindow::listSketchParts()
{
    const SketchPaths& sketch = m_document.scene().sketch;
    const auto offer = [this](std::optional<size_t> buffer, bool present, const QString& name) {
        addCommand(*m_stageMenu, present ? "remove" : "add", (present ? "Remove " : "Add ") + name, {},
                   [this, buffer, present] {
                       (present ? removeSketchPart : addSketchPart)(m_document, buffer);
                       const SketchPaths& now = m_document.scene().sketch;
                       m_tabs->reveal(buffer ? now.buffers[*buffer] : now.common);
                   });
    };
    offer(std::nullopt, !sketch.common.isEmpty(), "C&ommon");
    for (size_t i = 0; i < bufferCount; ++i)
        offer(i, !sketch.buffers[i].isEmpty(), "Buffer &" + bufferKey(i).right(1));
}

void MainWindow::makeViewMenu(QToolBar& toolBar)
{
    QMenu& menu = *menuBar()->addMenu("&View");
    QAction* palette = addCommand(menu, "search", "Search the Co&mmands…", "Ctrl+Shift+P; Ctrl+P", [this] {
        showCommandPalette(*this, [this](const QString& preset) { m_files.open({preset}); });
    });
    menu.addSeparator();
    toolBar.addAction(
        addCommand(menu, "frame", "&Frame the Scene", "Ctrl+Shift+F", [this] { m_viewport->frameScene(); }));
    QAction* lights = addCommand(menu, "point", "Show &Lights", "Ctrl+1",
                                 [this](bool on) { m_viewport->setShowsLights(on); });
    lights->setCheckable(true);
    lights->setChecked(true);
    toolBar.addAction(lights);

    Scene example;
    const Section root = describe(example);
    int digit = 2;
    for (const auto& [key, flag] : {std::pair("wireframe", &Display::wireframe),
                                    {"normals", &Display::normals},
                                    {"clipping", &Display::clipping},
                                    {"terms", &Display::terms}}) {
        const QString path = QString("display.") + key;
        const PropertyInfo& info = root.property(path)->info;
        QAction* view = addCommand(menu, key, info.label, QString("Ctrl+%1").arg(digit++),
                                   [this, path](bool on) { m_document.history().set(path, on); });
        view->setCheckable(true);
        view->setStatusTip(info.help);
        toolBar.addAction(view);
        const auto follow = [this, view, member = flag, feeds = info.feeds] {
            view->setChecked(m_document.scene().display.*member);
            view->setEnabled(view->isChecked() || m_preview.readsAny(feeds));
        };
        connect(&m_document.history(), &SceneHistory::changed, view, follow);
        connect(&m_preview, &Preview::interfaceChanged, view, follow);
    }

    fillInspectMenu(*menuBar()->addMenu("&Inspect"), toolBar, m_workspace, *m_tabs);

    menu.addSeparator();
    addCommand(menu, {}, "Larger &Text", "Ctrl++; Ctrl+=", [this] { zoom(1); });
    addCommand(menu, {}, "&Smaller Text", "Ctrl+-", [this] { zoom(-1); });
    addCommand(menu, {}, "&Usual Text Size", "Ctrl+0",
               [this] { zoom(Preferences().pointSize - m_preferences.pointSize); });
    QAction* theme = addCommand(menu, "theme", "Light or &Dark Theme", {}, [this] {
        Preferences changed = m_preferences;
        changed.dark = !changed.dark;
        setPreferences(changed);
    });
    auto* spacer = new QWidget(this);
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    toolBar.addWidget(spacer);
    toolBar.addActions({palette, theme});

    menu.addSeparator();
    QMenu& panels = *menu.addMenu("&Panels");
    addCommand(panels, {}, "Hide or Show &All", "F10", [this] { m_presentation ? void() : togglePanels(); });
    panels.addSeparator();
    for (const QDockWidget* dock : std::as_const(m_docks))
        panels.addAction(dock->toggleViewAction());
    panels.addAction(toolBar.toggleViewAction());
    addFocusCommands(*menu.addMenu("&Go to"));
    addCommand(menu, {}, "&Reset Layout", {}, [this] { resetLayout(); });
    addCommand(menu, {}, "Full S&creen", "F11",
               [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
}

/// Tab cannot leave the editor.
void MainWindow::addFocusCommands(QMenu& menu)
{
    const auto areas = [this] {
        QWidgetList all{m_tabs->currentEditor(), m_problems, m_viewport, m_lesson};
        for (QDockWidget* dock : std::as_const(m_docks))
            if (!dock->visibleRegion().isEmpty())
                all << dock;
        all.removeIf([](const QWidget* area) { return !area || !area->isVisible(); });
        return all;
    };
    const auto step = [areas](int steps) {
        const QWidgetList all = areas();
        const auto own = std::ranges::find_if(
            all, [](const QWidget* area) { return area->isAncestorOf(QApplication::focusWidget()); });
        focusWithin(*all[(own - all.begin() + all.size() + steps) % all.size()]);
    };
    addCommand(menu, {}, "The &Next Area", "Ctrl+F6", [step] { step(1); });
    addCommand(menu, {}, "The Pre&vious Area", "Ctrl+Shift+F6", [step] { step(-1); });
    menu.addSeparator();
    addCommand(menu, {}, "The &Editor", "Ctrl+Shift+E", [areas] { focusWithin(*areas().first()); });
    addCommand(menu, {}, "The &Picture", {}, [this] { m_viewport->setFocus(); });
    for (QDockWidget* dock : std::as_const(m_docks))
        addCommand(menu, {}, QString("The %1 Panel").arg(dock->windowTitle()), {}, [dock] {
            dock->show();
            dock->raise();
            focusWithin(*dock);
        });
    menu.addSeparator();
    QMenu& library = m_tabs->libraryMenu();
    library.setTitle("&Library Files");
    menu.addMenu(&library);
}

void MainWindow::makeHelpMenu()
{
    QMenu& menu = *menuBar()->addMenu("&Help");
    addCommand(menu, {}, "&Mouse and Keys", "F1", [this] {
        QMessageBox::about(this, "Mouse and keys", R"(<table cellspacing="6">
            <tr><td><b>Orbit</b></td><td>Drag, or the arrow keys</td></tr>
            <tr><td><b>Pan</b></td><td>Drag with the right or middle button, or with Shift</td></tr>
            <tr><td><b>Zoom</b></td><td>The wheel, or + and -</td></tr>
            <tr><td><b>Frame</b></td><td>Double-click, or F</td></tr>
            <tr><td><b>Probe a pixel</b></td><td>Click; with Ctrl if the shader reads the mouse</td></tr>
            <tr><td><b>Move a light</b></td><td>Drag it; with Shift, along the floor</td></tr>
            <tr><td><b>Aim a spot light</b></td><td>Drag the ring in its cone</td></tr>
            <tr><td><b>Play or pause</b></td><td>Space</td></tr>
            <tr><td><b>Change a number</b></td><td>Drag its box sideways, or click and type</td></tr>
            <tr><td><b>Scrub a number in the code</b></td><td>Ctrl+drag it, or Ctrl+Up and Down; Shift is finer</td></tr>
            <tr><td><b>Find any command</b></td><td>Ctrl+Shift+P</td></tr></table>)");
    });
    addCommand(menu, {}, "&About Lambent", {}, [this] {
        QMessageBox::about(this, "About Lambent",
                           "<h3>Lambent " + QApplication::applicationVersion() +
                               "</h3>An IDE for GLSL lighting.");
    });
}

} // namespace lambent
