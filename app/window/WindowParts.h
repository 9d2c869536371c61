#pragma once

#include "course/Course.h"
#include "panels/Inspector.h"
#include "teaching/Exporter.h"
#include "window/Appearance.h"
#include "window/FileCommands.h"

#include <QMainWindow>
#include <QStatusBar>

class QSplitter;

namespace lambent {

class CodeCommands;
class EditorTabs;
class FindBar;
class LessonPanel;
class ProblemsPanel;
class VersionStrip;
class Viewport;

/// What the main window is made of, for the classes that give it its menus and its layout. The window owns all
/// of it, and fills in the widgets before it makes those classes.
struct WindowParts {
    QMainWindow& window;
    Workspace workspace;
    Appearance& appearance;
    FileCommands& files;
    Course& course;
    Exporter& exporter;

    QSplitter* sides = nullptr;
    QSplitter* codeSide = nullptr;
    EditorTabs* tabs = nullptr;
    FindBar* findBar = nullptr;
    CodeCommands* codeCommands = nullptr;
    ProblemsPanel* problems = nullptr;
    QSplitter* pictureSide = nullptr;
    QWidget* stage = nullptr; ///< The viewport with its bars.
    Viewport* viewport = nullptr;
    VersionStrip* versions = nullptr;
    LessonPanel* lesson = nullptr;

    Document& document() const { return workspace.document; }
    Preview& preview() const { return workspace.preview; }

    /// Shows a message in the status bar for a few seconds.
    void report(const QString& status) const { window.statusBar()->showMessage(status, 6000); }
};

} // namespace lambent
