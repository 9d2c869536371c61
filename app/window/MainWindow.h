#pragma once

#include "document/Course.h"
#include "document/Preferences.h"
#include "editor/Highlighting.h"
#include "panels/Inspector.h"
#include "teaching/Exporter.h"
#include "window/FileCommands.h"

#include <QMainWindow>

class QSplitter;
class QToolButton;

namespace lambent {

class Coding;
class EditorTabs;
class FindBar;
class Gallery;
class LessonPanel;
class PlotsPanel;
class Presentation;
class ProblemsPanel;
class RecoveryOffer;
class VersionStrip;
class Viewport;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// What the application's event loop returns.
    enum class Ending { Quit, Restart };

    /// Both must outlive the window. `expected` is compiled while the widgets are made. Throws
    /// OpenGlUnavailable.
    MainWindow(Document& document, QSettings& settings, std::optional<Snapshot> expected = {});
    ~MainWindow() override;

    /// Throws Failure.
    void openAtStart(const QStringList& inputs, const std::vector<Assignment>& assignments);

    /// Leaves unsaved work for the next start to offer.
    void endWithoutAsking(Ending ending);

    Preview& preview() { return m_preview; }
    Course& course() { return m_course; }
    const Exporter& exporter() const { return m_exporter; }

protected:
    void showEvent(QShowEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // MainWindow.cpp
    QWidget* makeCodeSide();
    QWidget* makePictureSide();

    void setPreferences(const Preferences& preferences);
    void zoom(int steps);
    void showGallery();
    void stepPreset(int step);
    void followDocument();
    void report(const QString& status);

    // Layout.cpp
    void makeDocks();
    void resetLayout();
    void restoreLayout();
    void saveLayout();
    void togglePanels();

    // Menus.cpp
    void makeFileMenu(QToolBar& toolBar);
    void makeEditMenu(QToolBar& toolBar);
    void makePresetMenu(QToolBar& toolBar);
    void makeSceneMenu();
    void makeViewMenu(QToolBar& toolBar);
    void addFocusCommands(QMenu& menu);
    void makeHelpMenu();
    void listStages();
    void listSketchParts();

    // Lessons.cpp
    void makeLessonMenu(QToolBar& toolBar);
    void addExportCommands(QMenu& menu);
    void listLessons(QMenu& menu);
    void openLesson(const QString& path);
    void goToStep(int index);
    void dressStep();
    void placeLessonPanel();
    void setPresenting(bool presenting);

    Document& m_document;
    QSettings& m_settings;
    Preferences m_preferences;
    Highlighting m_highlighting;
    Preview m_preview;
    Selection m_selection;
    Workspace m_workspace{m_document, m_preview, m_selection};
    FileCommands m_files{m_document, m_settings, *this};
    Course m_course{m_document};
    Exporter m_exporter{m_workspace, *this};

    QMenu* m_stageMenu;
    QSplitter* m_sides = nullptr;
    QSplitter* m_codeSide = nullptr;
    QSplitter* m_pictureSide = nullptr;
    QWidget* m_stage = nullptr; ///< The viewport with its bars.
    LessonPanel* m_lesson = nullptr;
    PlotsPanel* m_plots = nullptr;
    Presentation* m_presentation = nullptr;
    EditorTabs* m_tabs = nullptr;
    FindBar* m_findBar = nullptr;
    Coding* m_coding = nullptr;
    VersionStrip* m_versions = nullptr;
    ProblemsPanel* m_problems = nullptr;
    RecoveryOffer* m_recovery = nullptr;
    Viewport* m_viewport = nullptr;
    QToolButton* m_presetButton = nullptr;
    Gallery* m_gallery = nullptr;
    QList<QDockWidget*> m_docks;
    QByteArray m_docksBeforeHiding;
    int m_lessonHeight = 0;
    bool m_wasShown = false;
};

} // namespace lambent
