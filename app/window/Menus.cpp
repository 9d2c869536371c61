#include "window/Menus.h"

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
#include "window/MenuCommand.h"
#include "window/PreferencesDialog.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>
#include <QToolButton>

namespace lambent {
namespace {

void addExportCommands(const WindowParts& parts, QMenu& menu)
{
    const auto add = [&](const QString& text, ExportKind kind) {
        addCommand(menu, {}, text, {}, [&parts, kind] { parts.exporter.offer(kind); });
    };
    add("&Picture (PNG)…", ExportKind::Picture);
    addCommand(menu, {}, "&Copy the Picture", "Ctrl+Shift+C", [&parts] { parts.exporter.copyPicture(); });
    add("&Video (MP4)…", ExportKind::Mp4);
    add("&Animation (GIF)…", ExportKind::Gif);
    menu.addSeparator();
    add("Packed &Scene, to Hand Out or In…", ExportKind::Packed);
    addCommand(menu, {}, "&Unpacked into a Folder…", {}, [&parts] { parts.exporter.unpack(); });
    add("&Web Page…", ExportKind::WebPage);
    add("&Flattened GLSL…", ExportKind::Glsl);
}

/// These move the keyboard's focus, since Tab cannot leave the editor.
void addFocusCommands(const WindowParts& parts, const WindowLayout& layout, QMenu& menu)
{
    const auto areas = [&parts, &layout] {
        QWidgetList all{parts.tabs->currentEditor(), parts.problems, parts.viewport, parts.lesson};
        for (QDockWidget* dock : layout.docks())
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
    addCommand(menu, {}, "The &Picture", {}, [&parts] { parts.viewport->setFocus(); });
    for (QDockWidget* dock : layout.docks())
        addCommand(menu, {}, QString("The %1 Panel").arg(dock->windowTitle()), {}, [dock] {
            dock->show();
            dock->raise();
            focusWithin(*dock);
        });
    menu.addSeparator();
    QMenu& library = parts.tabs->libraryMenu();
    library.setTitle("&Library Files");
    menu.addMenu(&library);
}

} // namespace

void makeFileMenu(const WindowParts& parts, QToolBar& toolBar)
{
    QMenu& menu = *parts.window.menuBar()->addMenu("&File");
    toolBar.addAction(addCommand(menu, "new", "&New", "Ctrl+N", [&parts] { parts.files.open({}); }));
    toolBar.addAction(addCommand(menu, "open", "&Open…", "Ctrl+O", [&parts] { parts.files.openByDialog(); }));
    QMenu* recent = menu.addMenu("Open &Recent");
    QObject::connect(recent, &QMenu::aboutToShow, &parts.window,
                     [&parts, recent] { parts.files.listRecent(*recent); });
    menu.addSeparator();
    toolBar.addAction(addCommand(menu, "save", "&Save", "Ctrl+S", [&parts] { parts.files.save(); }));
    addCommand(menu, {}, "Save &As…", "Ctrl+Shift+S", [&parts] { parts.files.saveAs(); });
    menu.addSeparator();
    toolBar.addAction(addCommand(menu, "model", "&Import Model…", "Ctrl+I", [&parts] {
        parts.viewport->setFocus();
        parts.files.importByDialog();
    }));
    addExportCommands(parts, *menu.addMenu("&Export"));
    menu.addSeparator();
    addCommand(menu, {}, "&Quit", "Ctrl+Q", [&parts] { parts.window.close(); });
    toolBar.addSeparator();
}

void makeEditMenu(const WindowParts& parts, QToolBar& toolBar)
{
    QMenu& menu = *parts.window.menuBar()->addMenu("&Edit");
    toolBar.addActions((new EditCommands(parts.document(), *parts.tabs, menu))->undoAndRedo());
    const CodeSide side{*parts.tabs, *parts.findBar, *parts.problems, *parts.codeCommands,
                        parts.preview().texts()};
    addTextCommands(menu, side);
    menu.addSeparator();
    QAction* versions = addCommand(menu, "history", "E&arlier Versions", "Ctrl+Shift+H", [&parts](bool shown) {
        parts.versions->setVisible(shown);
        if (QWidget* next = shown ? static_cast<QWidget*>(parts.versions) : parts.tabs->currentEditor())
            next->setFocus();
    });
    versions->setCheckable(true);
    toolBar.addAction(versions);
    toolBar.addSeparator();
    addCommand(menu, {}, "Preference&s…", {}, [&parts] {
        auto* dialog = new PreferencesDialog(parts.appearance.preferences(), &parts.window);
        QObject::connect(dialog, &PreferencesDialog::changed, &parts.appearance, &Appearance::setPreferences);
        dialog->open();
    });
    fillCodeMenu(*parts.window.menuBar()->addMenu("&Code"), side);
}

void makeSceneMenu(const WindowParts& parts, QMenu& stages)
{
    QMenu& menu = *parts.window.menuBar()->addMenu("&Scene");
    menu.addMenu(&stages);
    addCommand(menu, {}, "&Bake Static Lights", "Ctrl+B", [&parts] { bakeLights(parts.document().history()); });
    addCommand(menu, "play", "&Play or Pause", "F5",
               [&parts] { parts.preview().clock().setPlaying(!parts.preview().clock().isPlaying()); });
}

void makeViewMenu(const WindowParts& parts, WindowLayout& layout, QToolBar& toolBar)
{
    QMenu& menu = *parts.window.menuBar()->addMenu("&View");
    QAction* palette = addCommand(menu, "search", "Search the Co&mmands…", "Ctrl+Shift+P; Ctrl+P", [&parts] {
        showCommandPalette(parts.window, [&parts](const QString& preset) { parts.files.open({preset}); });
    });
    menu.addSeparator();
    toolBar.addAction(addCommand(menu, "frame", "&Frame the Scene", "Ctrl+Shift+F",
                                 [&parts] { parts.viewport->frameScene(); }));
    QAction* lights = addCommand(menu, "point", "Show &Lights", "Ctrl+1",
                                 [&parts](bool on) { parts.viewport->setShowsLights(on); });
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
                                   [&parts, path](bool on) { parts.document().history().set(path, on); });
        view->setCheckable(true);
        view->setStatusTip(info.help);
        toolBar.addAction(view);
        const auto follow = [&parts, view, member = flag, feeds = info.feeds] {
            view->setChecked(parts.document().scene().display.*member);
            view->setEnabled(view->isChecked() || parts.preview().readsAny(feeds));
        };
        QObject::connect(&parts.document().history(), &SceneHistory::changed, view, follow);
        QObject::connect(&parts.preview(), &Preview::interfaceChanged, view, follow);
    }

    fillInspectMenu(*parts.window.menuBar()->addMenu("&Inspect"), toolBar, parts.workspace, *parts.tabs);

    menu.addSeparator();
    addCommand(menu, {}, "Larger &Text", "Ctrl++; Ctrl+=", [&parts] { parts.appearance.zoom(1); });
    addCommand(menu, {}, "&Smaller Text", "Ctrl+-", [&parts] { parts.appearance.zoom(-1); });
    addCommand(menu, {}, "&Usual Text Size", "Ctrl+0", [&parts] {
        parts.appearance.zoom(Preferences().pointSize - parts.appearance.preferences().pointSize);
    });
    QAction* theme =
        addCommand(menu, "theme", "Light or &Dark Theme", {}, [&parts] { parts.appearance.switchTheme(); });
    auto* spacer = new QWidget(&parts.window);
    spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    toolBar.addWidget(spacer);
    toolBar.addActions({palette, theme});

    menu.addSeparator();
    QMenu& panels = *menu.addMenu("&Panels");
    addCommand(panels, {}, "Hide or Show &All", "F10", [&layout] { layout.togglePanels(); });
    panels.addSeparator();
    for (const QDockWidget* dock : layout.docks())
        panels.addAction(dock->toggleViewAction());
    panels.addAction(toolBar.toggleViewAction());
    addFocusCommands(parts, layout, *menu.addMenu("&Go to"));
    addCommand(menu, {}, "&Reset Layout", {}, [&layout] { layout.reset(); });
    addCommand(menu, {}, "Full S&creen", "F11",
               [&parts] { parts.window.setWindowState(parts.window.windowState() ^ Qt::WindowFullScreen); });
}

void makeHelpMenu(const WindowParts& parts)
{
    QMenu& menu = *parts.window.menuBar()->addMenu("&Help");
    addCommand(menu, {}, "&Mouse and Keys", "F1", [&parts] {
        QMessageBox::about(&parts.window, "Mouse and keys", R"(<table cellspacing="6">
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
    addCommand(menu, {}, "&About Lambent", {}, [&parts] {
        QMessageBox::about(&parts.window, "About Lambent",
                           "<h3>Lambent " + QApplication::applicationVersion() +
                               "</h3>An IDE for GLSL lighting.");
    });
}

} // namespace lambent
