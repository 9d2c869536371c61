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

void toggleVariable(const Workspace& workspace, const EditorTabs& tabs)
{
    workspace.preview.inspection().ask([&](Questions& questions) {
        const VariableChoice choice{
            .name = wordAtCaret(tabs), .near = tabs.caret(), .program = workspace.selection.program()};
        const auto& old = questions.variable;
        const bool ends =
            old && (choice.name.isEmpty() || (old->name == choice.name && old->near.line == choice.near.line));
        questions.variable = ends ? std::nullopt : std::optional(choice);
    });
}

/// Keeps the shown variable at its place while the text around it is edited.
void followPlace(Inspection& inspection, const QTextCursor& place)
{
    inspection.ask([&place](Questions& questions) {
        if (questions.variable && questions.variable->subject == VariableChoice::Subject::Variable &&
            !place.isNull())
            questions.variable->near = {questions.variable->near.file, place.blockNumber() + 1,
                                        place.positionInBlock() + 1};
    });
}

/// Returns the actions, each with its subject as its data.
QList<QAction*> addCostCommands(QMenu& menu, Inspection& inspection)
{
    using enum VariableChoice::Subject;
    QList<QAction*> actions;
    for (const auto& [subject, text, title] :
         {std::tuple(Iterations, "Show Each Pixel's &Loop Iterations", "Loop iterations"),
          {TextureReads, "Show Each Pixel's Texture &Reads", "Texture reads"}}) {
        const VariableChoice choice{.name = title, .subject = subject};
        actions << addCommand(menu, {}, text, {}, [&inspection, choice](bool on) {
            inspection.ask(
                [&](Questions& questions) { questions.variable = on ? std::optional(choice) : std::nullopt; });
        });
        actions.last()->setCheckable(true);
        actions.last()->setData(static_cast<int>(subject));
    }
    return actions;
}

void toggleArrow(Inspection& inspection, const QString& name)
{
    inspection.read([&name](Reading& reading) {
        if (!reading.arrows.removeOne(name))
            reading.arrows << name;
    });
}

void pin(const Workspace& workspace)
{
    Inspection& inspection = workspace.preview.inspection();
    if (workspace.preview.frame().report.stepsFrames) // Only from their first frame do two runs go alike.
        workspace.preview.clock().seek(0);
    inspection.read([&](Reading& reading) { reading.pinnedTitle = workspace.document.title(); });
    inspection.ask([&](Questions& questions) {
        questions.pinned = std::make_shared<const Snapshot>(workspace.preview.watch().subject()->snapshot);
    });
}

} // namespace

void fillInspectMenu(QMenu& menu, QToolBar& toolBar, const Workspace& workspace, EditorTabs& tabs)
{
    Inspection& inspection = workspace.preview.inspection();
    QAction* probe = addCommand(menu, "probe", "&Probe the Middle of the Picture", "F4", [workspace] {
        workspace.preview.inspection().probeAt(QPointF(0.5, 0.5), workspace.selection.program());
    });
    const QList<QAction*> forProbe{
        addCommand(menu, {}, "&Next Iteration", "Ctrl+.", [&] { inspection.stepIteration(tabs.caret(), 1); }),
        addCommand(menu, {}, "Pre&vious Iteration", "Ctrl+,",
                   [&] { inspection.stepIteration(tabs.caret(), -1); }),
        addCommand(menu, {}, "Draw the Variable as an &Arrow", "Shift+F6",
                   [&] { toggleArrow(inspection, wordAtCaret(tabs)); })};
    menu.addSeparator();
    const auto place = std::make_shared<QTextCursor>();
    QAction* variable =
        addCommand(menu, "variable", "&Show the Variable at the Caret", "F6", [workspace, &tabs, place] {
            *place = tabs.currentEditor() ? tabs.currentEditor()->textCursor() : QTextCursor();
            toggleVariable(workspace, tabs);
        });
    QObject::connect(&workspace.document, &Document::changed, &tabs,
                     [&inspection, place] { followPlace(inspection, *place); });
    QAction* odd =
        addCommand(menu, "warning", "&Mark NaN, Infinite and Negative Pixels", "F7", [&inspection](bool on) {
            inspection.ask([on](Questions& questions) { questions.marksOddPixels = on; });
        });
    odd->setCheckable(true);
    const QList<QAction*> costs = addCostCommands(menu, inspection);
    menu.addSeparator();
    QAction* pinning =
        addCommand(menu, "compare", "Pin as A, to &Compare", "F9", [workspace] { pin(workspace); });
    QAction* way = addCommand(menu, {}, "Next &Way of Comparing", "Shift+F9", [&inspection] {
        inspection.read([](Reading& reading) {
            reading.comparison = static_cast<Comparison>((static_cast<int>(reading.comparison) + 1) % 3);
        });
    });
    menu.addSeparator();
    // A comparison took work to set up, so it goes last.
    QAction* stop = addCommand(menu, {}, "S&top Inspecting", "Esc", [&inspection] {
        inspection.ask([](Questions& questions) {
            const bool onlyCompares = !questions.probe && !questions.variable && !questions.marksOddPixels;
            questions = {.pinned = onlyCompares ? nullptr : questions.pinned,
                         .wantsPasses = questions.wantsPasses,
                         .buffer = questions.buffer,
                         .firstRow = questions.firstRow};
        });
    });
    toolBar.addSeparator();
    toolBar.addActions({variable, odd, pinning});

    const auto follow = [=, &inspection, &tabs] {
        const Questions& questions = inspection.questions();
        for (QAction* action : {probe, variable, pinning})
            action->setEnabled(workspace.preview.watch().subject() != nullptr);
        for (QAction* action : forProbe)
            action->setEnabled(questions.probe.has_value());
        odd->setChecked(questions.marksOddPixels);
        way->setEnabled(questions.pinned != nullptr);
        stop->setEnabled(questions.isInspecting());
        for (QAction* cost : costs)
            cost->setChecked(questions.variable &&
                             cost->data() == static_cast<int>(questions.variable->subject));
        // An older shader's lines are not the editor's.
        tabs.setNotes(inspection.answers().fitsText
                          ? notesOf(inspection, workspace.document.scene().display.srgb)
                          : QHash<QString, std::vector<LineNote>>());
    };
    QObject::connect(&inspection, &Inspection::changed, &tabs, follow);
    QObject::connect(&workspace.preview.watch(), &LightingWatch::subjectChanged, &tabs, follow);
    follow();
}

} // namespace lambent
