#include "window/EditCommands.h"

#include "panels/EditorTabs.h"
#include "window/MenuCommand.h"

#include <QApplication>
#include <QMenuBar>

namespace lambent {

EditCommands::EditCommands(Document& document, EditorTabs& tabs, QMenu& menu)
    : QObject(&tabs), m_history(document.history()), m_stack(m_history.stack()), m_tabs(tabs)
{
    m_undo = addCommand(menu, "undo", "&Undo", "Ctrl+Z",
                        [this] { undoesText() ? focusedEditor()->undo() : m_stack.undo(); });
    m_redo = addCommand(menu, "redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y",
                        [this] { redoesText() ? focusedEditor()->redo() : m_stack.redo(); });
    const auto addForText = [&](const QString& text, const QString& keys, void (CodeEditor::*command)()) {
        m_textActions << addCommand(menu, {}, text, keys, [this, command] {
            if (CodeEditor* editor = focusedEditor())
                (editor->*command)();
        });
    };
    menu.addSeparator();
    addForText("Cu&t", "Ctrl+X", &CodeEditor::cut);
    addForText("&Copy", "Ctrl+C", &CodeEditor::copy);
    addForText("&Paste", "Ctrl+V", &CodeEditor::paste);
    menu.addSeparator();
    addForText("Toggle Co&mment", "Ctrl+/", &CodeEditor::toggleComment);

    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
        if (now && !qobject_cast<QMenu*>(now) && !qobject_cast<QMenuBar*>(now))
            m_focusInEditor = qobject_cast<CodeEditor*>(now) != nullptr;
        updateActions();
    });
    connect(&document, &Document::typed, this, [this] {
        m_stepsBeforeTyping = m_stack.index();
        updateActions();
    });
    connect(&m_stack, &QUndoStack::indexChanged, this, [this](int index) {
        m_stepsBeforeTyping = std::min(m_stepsBeforeTyping, index);
        updateActions();
    });
    connect(&tabs, &EditorTabs::currentEditorChanged, this, &EditCommands::updateActions);
}

CodeEditor* EditCommands::focusedEditor() const
{
    return m_focusInEditor ? m_tabs.currentEditor() : nullptr;
}

/// In the editor, changes to the scene since the last typing are taken back before that typing is.
bool EditCommands::undoesText() const
{
    return focusedEditor() && focusedEditor()->document()->isUndoAvailable() &&
           m_stack.index() <= m_stepsBeforeTyping && !m_history.nextStepHasTexts(true);
}

bool EditCommands::redoesText() const
{
    return focusedEditor() && focusedEditor()->document()->isRedoAvailable() &&
           !m_history.nextStepHasTexts(false);
}

void EditCommands::updateActions()
{
    m_undo->setEnabled(undoesText() || m_stack.canUndo());
    m_redo->setEnabled(redoesText() || m_stack.canRedo());
    m_undo->setText("&Undo " + (undoesText() ? "typing" : m_stack.undoText()));
    m_redo->setText("&Redo " + (redoesText() ? "typing" : m_stack.redoText()));
    for (QAction* action : std::as_const(m_textActions))
        action->setEnabled(focusedEditor() != nullptr);
}

} // namespace lambent
