#include "teaching/Authoring.h"

#include "analysis/Judging.h"
#include "look/Widgets.h"
#include "panels/EditorTabs.h"
#include "scene/SceneFile.h"
#include "teaching/Exporter.h"
#include "teaching/FormDialog.h"

#include <QLineEdit>
#include <QTextBlock>

namespace lambent {
namespace {

std::vector<QTextBlock> selectedLines(const CodeEditor& editor)
{
    const QTextCursor selection = editor.textCursor();
    std::vector<QTextBlock> lines;
    for (QTextBlock line = editor.document()->findBlock(selection.selectionStart());
         selection.hasSelection() && line.isValid() && line.position() < selection.selectionEnd();
         line = line.next())
        lines.push_back(line);
    return lines;
}

QString required(const QLineEdit& field)
{
    if (field.text().trimmed().isEmpty())
        throw Failure({}, QString("Give it a %1.").arg(field.accessibleName().toLower()), "input");
    return field.text().simplified();
}

/// The text with a comment in place of the selected lines.
QString starterFrom(const CodeEditor& editor)
{
    const std::vector<QTextBlock> taken = selectedLines(editor);
    QStringList lines = editor.toPlainText().split('\n');
    if (taken.empty())
        return lines.join('\n');
    const QString first = taken.front().text();
    lines.remove(taken.front().blockNumber(), std::ssize(taken));
    lines.insert(taken.front().blockNumber(),
                 first.left(first.indexOf(first.trimmed())) + "// Your code goes here.");
    return lines.join('\n');
}

/// A hand-out opens at the file that is to be completed, and a lone shader that is handed in goes to its
/// program.
void openAt(Scene& scene, const QString& program, const QString& file)
{
    scene.showProgram = program == mainName ? QString() : program;
    for (const Stage stage : allStages)
        if (findProgram(scene, program)->shaders[stage] == file)
            scene.showStage = stage;
}

} // namespace

void offerNewLesson(const Authoring& authoring)
{
    auto* dialog = new FormDialog("New lesson", "Choose Its File…", &authoring.window);
    const QLineEdit* title = dialog->addLine("&Title");
    dialog->addNote("Each step keeps its scene in a file beside the lesson's, so give it a folder of its own.");
    dialog->run([authoring, title] {
        const QString path =
            authoring.exporter.chooseFile("New lesson", "Lessons", lessonSuffix, required(*title));
        if (!path.isEmpty())
            authoring.course.create(path, required(*title));
        return !path.isEmpty();
    });
}

void offerNewStep(const Authoring& authoring, std::optional<PlotKind> plot)
{
    const Inspection& inspection = authoring.workspace.preview.inspection();
    const Questions questions = inspection.questions();
    LessonStep step{.variable = questions.variable ? questions.variable->name : QString(),
                    .probe = questions.probe,
                    .plot = plot,
                    .comparisonLabel = inspection.reading().pinnedTitle,
                    .comparisonWay = static_cast<int>(inspection.reading().comparison)};
    if (const CodeEditor* editor = authoring.tabs.currentEditor()) {
        step.file = fileNameOf(authoring.tabs.caret().file);
        for (const QTextBlock& line : selectedLines(*editor))
            if (!line.text().trimmed().isEmpty())
                step.marks << line.text().trimmed();
    }
    QStringList parts{"the scene and its code as they are"};
    for (const auto& [present, words] : {std::pair(!step.marks.isEmpty(), "the selected lines"),
                                         {!step.variable.isEmpty(), "the shown variable"},
                                         {step.probe.has_value(), "the probe"},
                                         {plot.has_value(), "the plot"},
                                         {questions.pinned != nullptr, "the comparison"}})
        if (present)
            parts << words;

    auto* dialog = new FormDialog("Add a step", "Add", &authoring.window);
    const QLineEdit* title = dialog->addLine("&Title");
    const QPlainTextEdit* text =
        dialog->addText("Te&xt", "What to look at, and what to try. Markdown works.", 7);
    dialog->addNote("The step keeps " + parts.join(", ") + '.');
    dialog->run([=]() mutable {
        step.title = required(*title);
        step.text = text->toPlainText();
        const std::optional<QByteArray> scene =
            authoring.exporter.pack(authoring.workspace.document.snapshot());
        const std::optional<QByteArray> other =
            scene && questions.pinned ? authoring.exporter.pack(*questions.pinned) : QByteArray();
        if (scene && other)
            authoring.course.addStep(step, *scene, *other);
        return scene && other;
    });
}

void offerToUpdateStep(const Authoring& authoring)
{
    if (!authoring.course.showsStep())
        throw Failure({}, "Show the step first, and make your changes in it.", "input");
    if (!confirmLoss(&authoring.window,
                     "The step's scene file will be replaced by the scene and code as they are now.",
                     "Replace"))
        return;
    if (const auto scene = authoring.exporter.pack(authoring.workspace.document.snapshot()))
        authoring.course.replaceStep(*scene);
}

void offerLessonText(const Authoring& authoring)
{
    const QString before = authoring.course.text();
    auto* dialog = new FormDialog("Edit the lesson", "Save", &authoring.window);
    QPlainTextEdit* text = dialog->addText({}, {}, 24);
    text->setAccessibleName("The lesson, in Markdown");
    text->setPlainText(before);
    dialog->addNote(
        "Each step begins with a line that starts with ##. Move or delete its lines to move or delete it.");
    dialog->run([authoring, text] {
        authoring.course.setText(text->toPlainText());
        return true;
    });
}

void offerNewExercise(const Authoring& authoring, const std::function<void(const QString&)>& written)
{
    const Snapshot solution = authoring.exporter.drawable();
    const QString file = authoring.tabs.caret().file;
    if (file.isEmpty() || isLibraryPath(file))
        throw Failure({}, "Go to the tab of the file that the students are to complete.", "input");
    auto* dialog = new FormDialog("Make an exercise", "Save the Hand-Out…", &authoring.window);
    const QLineEdit* title = dialog->addLine("&Title", solution.scene.title);
    const QPlainTextEdit* task = dialog->addText("T&ask", "What to do. Markdown works.", 3);
    const QPlainTextEdit* hints = dialog->addText("&Hints", "One on each line, the gentlest first.", 3);
    auto* code = new QTextDocument(starterFrom(*authoring.tabs.currentEditor()));
    auto* starter = new CodeEditor(*code, authoring.highlighting, dialog);
    code->setParent(dialog); // After the editor, so that it is deleted after it.
    starter->setEditorStyle({authoring.tabs.currentEditor()->font()});
    starter->setMinimumHeight(13 * starter->fontMetrics().lineSpacing());
    dialog->addRow("&Starter", starter);
    dialog->addNote(QString("Take out of %1 what the students are to write. The hand-out has this text, the "
                            "scene's other files, and pictures of your solution.")
                        .arg(fileNameOf(file)));
    dialog->run([=] {
        Snapshot handOut = solution;
        handOut.sources.texts[file] = code->toPlainText();
        handOut.scene.title = required(*title);
        handOut.scene.description.clear();
        openAt(handOut.scene, authoring.workspace.selection.placeIn(solution.scene).name, file);
        handOut.scene.exercise = {task->toPlainText().trimmed(),
                                  hints->toPlainText().split('\n', Qt::SkipEmptyParts)};
        const Rubric undrawn = rubricFor(solution);
        const std::optional<Consent> consent =
            authoring.exporter.consentFor(ExportKind::Packed, handOut, &undrawn);
        const auto bytes =
            !consent
                ? std::nullopt
                : authoring.exporter.await("Drawing the targets…", [=](Renderer& renderer,
                                                                       const Exporter::Progress& progress) {
                      Rubric rubric = undrawn;
                      const Slicing slicing{0.1, 0.2, progress, progress};
                      drawTargets(renderer, rubric, slicing);
                      if (judge(renderer, rubric, handOut, false, slicing).passes())
                          throw Failure(
                              {}, "The starter already gives the target pictures. Take something out of it.",
                              "input");
                      return exportScene(renderer, handOut, {ExportKind::Packed}, *consent, rubric, progress);
                  });
        const QString path = bytes ? authoring.exporter.chooseFile("Save the hand-out", "Packed scenes",
                                                                   sceneSuffix, handOut.scene.title)
                                   : QString();
        if (path.isEmpty())
            return false;
        writeFile(path, *bytes);
        written(path);
        return true;
    });
    starter->goTo(authoring.tabs.currentEditor()
                          ->document()
                          ->findBlock(authoring.tabs.currentEditor()->textCursor().selectionStart())
                          .blockNumber() +
                      1,
                  200);
}

} // namespace lambent
