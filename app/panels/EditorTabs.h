#pragma once

#include "document/Document.h"
#include "editor/CodeEditor.h"

#include <QTabWidget>

class QMenu;

namespace lambent {

/// An editor for each stage and include. The files of libraries are listed in a menu; Lambent's own open
/// read-only.
class EditorTabs : public QTabWidget {
    Q_OBJECT
public:
    EditorTabs(Document& document, Highlighting& highlighting, QMenu& stageMenu, QWidget* parent);

    /// Null if there is no tab.
    CodeEditor* currentEditor() const;
    QMenu& libraryMenu() const { return *m_libraryMenu; }
    void setProblems(const Diagnostics& problems);
    /// Sets the notes that are shown at the ends of lines. The key is the file.
    void setNotes(QHash<QString, std::vector<LineNote>> notes);
    /// Tints those lines, and goes to the first.
    void setStressedLines(const std::vector<Location>& lines);
    /// With no file if there is no tab.
    Location caret() const;
    void setEditorStyle(const EditorStyle& style);
    void goTo(const Location& location);
    /// Those of them that have a fix and still stand so in the text, as one undo step in each file.
    void applyFixes(const Diagnostics& problems);

    /// Brings the file's tab to the front, as soon as there is one.
    void reveal(const QString& path);

Q_SIGNALS:
    void editorAdded(lambent::CodeEditor& editor, const lambent::SourceBuffer& buffer);
    void zoomRequested(int steps);
    /// The current editor, its caret or what it can undo.
    void currentEditorChanged();

private:
    /// Whether its tab shows only when it is asked for.
    bool isShelved(const SourceBuffer& buffer) const;
    void synchronize();
    CodeEditor& editorFor(SourceBuffer& buffer);
    void decorate(const SourceBuffer& buffer, int index);
    void listLibrary(QMenu& menu);
    void closeTab(const QString& path);
    std::vector<Mark> marksIn(const QString& path) const;

    Document& m_document;
    Highlighting& m_highlighting;
    QMenu* m_libraryMenu;
    QHash<const SourceBuffer*, CodeEditor*> m_editors;
    QSet<QString> m_shownLibraryFiles;
    QString m_toReveal;
    Diagnostics m_problems;
    QHash<QString, std::vector<LineNote>> m_notes;
    EditorStyle m_style;
};

} // namespace lambent
