#include "window/InspectMenu.h"

#include "panels/EditorTabs.h"
#include "panels/ProbeNotes.h"
#include "window/MenuCommand.h"

#include <QToolBar>

namespace lambent {
namespace {

QString wordAtCaret(const EditorTabs& tabs)
{
    return tabs.currentEditor() ? tabs.currentEditor()->wordAtCaret() : QString();
}

void toggleVariable(Study& study, const EditorTabs& tabs)
{
    study.ask([&tabs](Questions& questions) {
        const VariableChoice choice{wordAtCaret(tabs), tabs.caret()};
        const auto& old = questions.variable;
        const bool ends =
            old && (choice.name.isEmpty() || (old->name == choice.name && old->near.line == choice.near.line));
        questions.variable = ends ? std::nullopt : std::optional(choice);
    });
}

/// Keeps the shown variable at its place while the text around it is edited.
void followPlace(Study& study, const QTextCursor& place)
{
    study.ask([&place](Questions& questions) {
        if (questions.variable && !place.isNull())
            questions.variable->near = {questions.variable->near.file, place.blockNumber() + 1,
                                        place.positionInBlock() + 1};
    });
}

void toggleArrow(Study& study, const QString& name)
{
    study.read([&name](Reading& reading) {
        if (!reading.arrows.removeOne(name))
            reading.arrows << name;
    });
}

void pin(const Workspace& workspace)
{
    Study& study = workspace.preview.study();
    if (workspace.preview.frame().report.stepsFrames) // Only from their first frame do two runs go alike.
        workspace.preview.clock().seek(0);
    study.read([&](Reading& reading) { reading.pinnedTitle = workspace.document.title(); });
    study.ask([&](Questions& questions) {
        questions.pinned = std::make_shared<const Snapshot>(workspace.preview.watch().subject()->snapshot);
    });
}

} // namespace

void fillInspectMenu(QMenu& menu, QToolBar& toolBar, const Workspace& workspace, EditorTabs& tabs)
{
    Study& study = workspace.preview.study();
    QAction* probe = addCommand(menu, "probe", "&Probe the Middle of the Picture", "F4", [&study] {
        study.ask([](Questions& questions) { questions.probe = QPointF(0.5, 0.5); });
    });
    const QList<QAction*> forProbe{
        addCommand(menu, {}, "&Next Pass", "Ctrl+.", [&] { study.stepPass(tabs.caret(), 1); }),
        addCommand(menu, {}, "Pre&vious Pass", "Ctrl+,", [&] { study.stepPass(tabs.caret(), -1); }),
        addCommand(menu, {}, "Draw the Variable as an &Arrow", "Shift+F6",
                   [&] { toggleArrow(study, wordAtCaret(tabs)); })};
    menu.addSeparator();
    const auto place = std::make_shared<QTextCursor>();
    QAction* variable =
        addCommand(menu, "variable", "&Show the Variable at the Caret", "F6", [&study, &tabs, place] {
            *place = tabs.currentEditor() ? tabs.currentEditor()->textCursor() : QTextCursor();
            toggleVariable(study, tabs);
        });
    QObject::connect(&workspace.document, &Document::changed, &tabs,
                     [&study, place] { followPlace(study, *place); });
    QAction* odd =
        addCommand(menu, "warning", "&Mark NaN, Infinite and Negative Pixels", "F7", [&study](bool on) {
            study.ask([on](Questions& questions) { questions.marksOddPixels = on; });
        });
    odd->setCheckable(true);
    menu.addSeparator();
    QAction* pinning =
        addCommand(menu, "compare", "Pin as A, to &Compare", "F9", [workspace] { pin(workspace); });
    QAction* way = addCommand(menu, {}, "Next &Way of Comparing", "Shift+F9", [&study] {
        study.read([](Reading& reading) {
            reading.comparison = static_cast<Comparison>((static_cast<int>(reading.comparison) + 1) % 3);
        });
    });
    menu.addSeparator();
    // A comparison took work to set up, so it goes last.
    QAction* stop = addCommand(menu, {}, "S&top Inspecting", "Esc", [&study] {
        study.ask([](Questions& questions) {
            const bool onlyCompares = !questions.probe && !questions.variable && !questions.marksOddPixels;
            questions = {.pinned = onlyCompares ? nullptr : questions.pinned};
        });
    });
    toolBar.addSeparator();
    toolBar.addActions({variable, odd, pinning});

    const auto follow = [=, &study, &tabs] {
        const Questions& questions = study.questions();
        for (QAction* action : {probe, variable, pinning})
            action->setEnabled(workspace.preview.watch().subject() != nullptr);
        for (QAction* action : forProbe)
            action->setEnabled(questions.probe.has_value());
        odd->setChecked(questions.marksOddPixels);
        way->setEnabled(questions.pinned != nullptr);
        stop->setEnabled(questions != Questions());
        // An older shader's lines are not the editor's.
        tabs.setNotes(study.answers().fitsText ? notesOf(study, workspace.document.scene().display.srgb)
                                               : QHash<QString, std::vector<LineNote>>());
    };
    QObject::connect(&study, &Study::changed, &tabs, follow);
    QObject::connect(&workspace.preview.watch(), &LightingWatch::subjectChanged, &tabs, follow);
    follow();
}

} // namespace lambent
