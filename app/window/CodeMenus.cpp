#include "window/CodeMenus.h"

#include "coding/CodeCommands.h"
#include "coding/EditorAssist.h"
#include "coding/FindBar.h"
#include "editor/Editing.h"
#include "editor/Folding.h"
#include "panels/EditorTabs.h"
#include "panels/ProblemsPanel.h"
#include "window/MenuCommand.h"

#include <QApplication>

namespace lambent {
namespace {

/// The command goes to the current editor, and takes the focus there.
QAction* addForEditor(QMenu& menu, EditorTabs& tabs, const QString& text, const QString& keys,
                      const std::function<void(CodeEditor&)>& command)
{
    return addCommand(menu, {}, text, keys, [&tabs, command] {
        if (CodeEditor* editor = tabs.currentEditor()) {
            editor->setFocus();
            command(*editor);
        }
    });
}

void giveContextMenus(EditorTabs& tabs, const QList<QAction*>& actions)
{
    QObject::connect(&tabs, &EditorTabs::editorAdded, &tabs, [actions](CodeEditor& editor) {
        editor.setContextMenuPolicy(Qt::CustomContextMenu);
        QObject::connect(
            &editor, &QWidget::customContextMenuRequested, &editor, [&editor, actions](QPoint point) {
                if (!editor.textCursor().hasSelection() && QApplication::mouseButtons() != Qt::NoButton)
                    editor.setTextCursor(editor.cursorForPosition(point));
                auto* menu = new QMenu(&editor);
                menu->setAttribute(Qt::WA_DeleteOnClose);
                menu->addActions(actions);
                menu->addSeparator();
                menu->addAction("Cu&t", &editor, &CodeEditor::cut);
                menu->addAction("&Copy", &editor, &CodeEditor::copy);
                menu->addAction("&Paste", &editor, &CodeEditor::paste);
                menu->popup(editor.viewport()->mapToGlobal(point));
            });
    });
}

} // namespace

void addTextCommands(QMenu& menu, const CodeSide& side)
{
    const auto addForLines = [&](const QString& text, const QString& keys, void (*change)(QTextCursor&)) {
        addForEditor(menu, side.tabs, text, keys, [change](CodeEditor& editor) { editor.apply(change); });
    };
    addForLines("Move Lines Up", "Alt+Up", editing::moveLinesUp);
    addForLines("Move Lines Down", "Alt+Down", editing::moveLinesDown);
    addForLines("&Duplicate Lines", "Ctrl+D", editing::duplicateLines);
    addForLines("De&lete Lines", "Ctrl+Shift+K", editing::deleteLines);
    menu.addSeparator();
    addCommand(menu, "search", "&Find…", "Ctrl+F", [side] { side.findBar.open(false); });
    addCommand(menu, {}, "Find &Next", "F3", [side] { side.findBar.step(true); });
    addCommand(menu, {}, "Find Pre&vious", "Shift+F3", [side] { side.findBar.step(false); });
    addCommand(menu, {}, "Find and R&eplace…", "Ctrl+H", [side] { side.findBar.open(true); });
}

void fillCodeMenu(QMenu& menu, const CodeSide& side)
{
    CodeCommands& coding = side.coding;
    const auto add = [&](const QString& text, const QString& keys, auto command) {
        return addForEditor(menu, side.tabs, text, keys,
                            [&coding, command](CodeEditor&) { std::invoke(command, coding); });
    };
    addCommand(menu, {}, "&Compile", "Ctrl+Return; Ctrl+Enter; Alt+Return", [side] { side.texts.release(); });
    addCommand(menu, {}, "&Next Problem", "F8", [side] { side.problems.activateNext(); });
    addCommand(menu, {}, "Apply the Fi&xes", "Shift+F8", [side] { side.problems.requestFixes(); });
    menu.addSeparator();
    add("&Suggest", "Ctrl+Space", [](CodeCommands& own) { own.assist().suggest(); });
    add("Show the Si&gnature", "Ctrl+Shift+Space", [](CodeCommands& own) { own.assist().helpWithCall(); });
    addForEditor(menu, side.tabs, "D&escribe the Name", "Shift+F1",
                 [&coding](CodeEditor& editor) { coding.assist().describe(editor.textCursor().position()); });
    QAction* rename = add("&Rename…", "F2", &CodeCommands::rename);
    menu.addSeparator();
    add("&Increase the Number", "Ctrl+Up", [](CodeCommands& own) { own.nudge(1, false); });
    add("Decre&ase the Number", "Ctrl+Down", [](CodeCommands& own) { own.nudge(-1, false); });
    add("Increase It Finely", "Ctrl+Shift+Up", [](CodeCommands& own) { own.nudge(1, true); });
    add("Decrease It Finely", "Ctrl+Shift+Down", [](CodeCommands& own) { own.nudge(-1, true); });
    QAction* color = add("Pic&k the Color…", "Ctrl+K", &CodeCommands::pickColor);
    QAction* uniform = add("Turn into a &Uniform…", "Ctrl+U", &CodeCommands::extractUniform);
    menu.addSeparator();
    QAction* definition = add("Go to &Definition", "F12", &CodeCommands::goToDefinition);
    add("Go &Back", "Shift+F12", &CodeCommands::goBack);
    add("Go to &Function…", "Ctrl+Shift+O", &CodeCommands::goToFunction);
    add("Go to &Line…", "Ctrl+G", &CodeCommands::goToLine);
    addForEditor(menu, side.tabs, "Go to the &Other Bracket", "Ctrl+Shift+B", &CodeEditor::goToPartnerBracket);
    menu.addSeparator();
    addForEditor(menu, side.tabs, "Fold or Unfold", "Ctrl+M", [](CodeEditor& editor) {
        editor.toggleFold(folding::foldAround(editor.textCursor().block()));
    });
    addForEditor(menu, side.tabs, "Fold or Unfold All", "Ctrl+Shift+M", &CodeEditor::toggleAllFolds);
    giveContextMenus(side.tabs, {definition, rename, uniform, color});
}

} // namespace lambent
