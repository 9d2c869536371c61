#pragma once

#include "document/Document.h"
#include "editor/CodeEditor.h"

#include <QTabWidget>

class QMenu;

namespace lambent {

/// An editor for each stage and include. The library's files are listed in a menu, and open read-only.
class EditorTabs : public QTabWidget {
    Q_OBJECT
public:
    EditorTabs(Document& document, Highlighting& highlighting, QMenu& stageMenu, QWidget* parent);

    /// Null if there is no tab.
    CodeEditor* currentEditor() const;
    void setProblems(const Diagnostics& problems);
    /// By file.
    void setNotes(QHash<QString, std::vector<LineNote>> notes);
    /// With no file if there is no tab.
    Location caret() const;
    void setPointSize(double size);
    void goTo(const Location& location);
    void applyFix(const Diagnostic& problem);

    /// Brings the file's tab to the front, as soon as there is one.
    void reveal(const QString& path);

Q_SIGNALS:
    void zoomRequested(int steps);
    /// The current editor, its caret or what it can undo.
    void currentEditorChanged();

private:
    void synchronize();
    CodeEditor& editorFor(SourceBuffer& buffer);
    void decorate(const SourceBuffer& buffer, int index);
    void listLibrary(QMenu& menu);
    void closeTab(const QString& path);
    std::vector<Mark> marksIn(const QString& path) const;

    Document& m_document;
    Highlighting& m_highlighting;
    QHash<const SourceBuffer*, CodeEditor*> m_editors;
    QSet<QString> m_shownLibraryFiles;
    QString m_toReveal;
    Diagnostics m_problems;
    QHash<QString, std::vector<LineNote>> m_notes;
    double m_pointSize = 10;
};

} // namespace lambent
