#pragma once

#include "document/Document.h"

class QMenu;

namespace lambent {

class CodeEditor;
class EditorTabs;

/// The Edit menu, whose commands go to the text or to the scene.
class EditCommands : public QObject {
    Q_OBJECT
public:
    /// Belongs to `tabs`.
    EditCommands(Document& document, EditorTabs& tabs, QMenu& menu);

    QList<QAction*> undoAndRedo() const { return {m_undo, m_redo}; }

private:
    /// Null unless the caret is in it.
    CodeEditor* focusedEditor() const;
    bool undoesText() const;
    bool redoesText() const;
    void updateActions();

    SceneHistory& m_history;
    QUndoStack& m_stack;
    EditorTabs& m_tabs;
    QAction* m_undo;
    QAction* m_redo;
    QList<QAction*> m_textActions;
    bool m_focusInEditor = false;
    int m_stepsBeforeTyping = 0;
};

} // namespace lambent
