#include "look/Widgets.h"
#include "panels/EditorTabs.h"
#include "panels/PlotsPanel.h"
#include "panels/ProblemsPanel.h"
#include "panels/VersionStrip.h"
#include "teaching/Authoring.h"
#include "teaching/ExercisePanel.h"
#include "teaching/LessonPanel.h"
#include "viewport/Viewport.h"
#include "window/MainWindow.h"
#include "window/MenuCommand.h"
#include "window/Presentation.h"

#include <QApplication>
#include <QDockWidget>
#include <QMenuBar>
#include <QSplitter>
#include <QToolBar>
#include <QToolButton>

namespace lambent {

void MainWindow::addExportCommands(QMenu& menu)
{
    const auto add = [&](const QString& text, ExportKind kind) {
        addCommand(menu, {}, text, {}, [this, kind] { m_exporter.offer(kind); });
    };
    add("&Picture (PNG)…", ExportKind::Picture);
    addCommand(menu, {}, "&Copy the Picture", "Ctrl+Shift+C", [this] { m_exporter.copyPicture(); });
    add("&Video (MP4)…", ExportKind::Mp4);
    add("&Animation (GIF)…", ExportKind::Gif);
    menu.addSeparator();
    add("Packed &Scene, to Hand Out or In…", ExportKind::Packed);
    addCommand(menu, {}, "&Unpacked into a Folder…", {}, [this] { m_exporter.unpack(); });
    add("&Web Page…", ExportKind::WebPage);
    add("&Flattened GLSL…", ExportKind::Glsl);
    connect(&m_exporter, &Exporter::reported, this, &MainWindow::report);
    connect(&m_exporter, &Exporter::unpacked, this,
            [this](const QString& scene) { report("Unpacked as " + displayPath(scene)); });
}

void MainWindow::makeLessonMenu(QToolBar& toolBar)
{
    QMenu& menu = *menuBar()->addMenu("&Lessons");
    QMenu& course = *menu.addMenu(icon("lesson"), "The &Course");
    connect(&course, &QMenu::aboutToShow, this, [this, &course] { listLessons(course); });
    QAction* next =
        addCommand(menu, "next", "&Next Step", "Alt+PgDown", [this] { goToStep(m_course.index() + 1); });
    QAction* previous =
        addCommand(menu, "previous", "Pre&vious Step", "Alt+PgUp", [this] { goToStep(m_course.index() - 1); });
    const QList<QAction*> ofExercise{
        addCommand(menu, {}, "Chec&k the Exercise", "Ctrl+Shift+Return",
                   [this] { m_lesson->exercise().check(); }),
        addCommand(menu, {}, "Show a &Hint", {}, [this] { m_lesson->exercise().showHint(); })};
    menu.addSeparator();
    const Authoring authoring{m_workspace, m_course, m_exporter, *m_tabs, m_highlighting, *this};
    const auto addAuthoring = [&](const QString& text, const QString& keys,
                                  const std::function<void()>& offer) {
        return addCommand(menu, {}, text, keys,
                          [this, offer] { m_files.attempt("That cannot be done now.", offer); });
    };
    addAuthoring("New &Lesson…", {}, [authoring] { offerNewLesson(authoring); });
    const QList<QAction*> ofOwnLesson{
        addAuthoring("&Add This as a Step…", "Ctrl+Shift+A",
                     [this, authoring] { offerNewStep(authoring, m_plots->shownKind()); }),
        addAuthoring("Up&date This Step…", {}, [authoring] { offerToUpdateStep(authoring); }),
        addAuthoring("&Edit the Lesson…", {}, [authoring] { offerLessonText(authoring); })};
    addAuthoring("Make an E&xercise…", {}, [this, authoring] {
        offerNewExercise(authoring, [this](const QString& path) {
            m_files.remember({path});
            report(QString("Saved %1. Open it to try it, or to add it to a lesson").arg(displayPath(path)));
        });
    });
    menu.addSeparator();
    QAction* present = addCommand(menu, "present", "&Present", "Shift+F5",
                                  [this] { setPresenting(m_presentation == nullptr); });
    addCommand(menu, {}, "Pin or &Unpin This Control", "Ctrl+Shift+U", [this] {
        if (const Field* field = fieldAround(QApplication::focusWidget()))
            togglePin(*field, m_document.history());
        else
            report("Go to a control in a panel first, or right-click its label");
    });
    addCommand(menu, {}, "Picture on a &Second Screen", "Ctrl+Shift+F5", [this] {
        if (m_viewport->window() != this)
            m_viewport->window()->close();
        else
            showOnSecondScreen(*m_viewport, *this);
    });

    auto* lessons = iconButton("lesson", "Lessons", this);
    lessons->setMenu(&course);
    lessons->setPopupMode(QToolButton::InstantPopup);
    lessons->setFocusPolicy(Qt::NoFocus);
    toolBar.addWidget(lessons);
    toolBar.addAction(present);
    toolBar.addSeparator();

    const auto follow = [=, this] {
        const std::optional<Lesson>& lesson = m_course.lesson();
        next->setEnabled(lesson && m_course.index() + 1 < std::ssize(lesson->steps));
        previous->setEnabled(m_course.index() > 0);
        for (QAction* action : ofExercise)
            action->setEnabled(m_document.scene().exercise.isSet());
        for (QAction* action : ofOwnLesson)
            action->setEnabled(lesson && !isBuiltInPath(lesson->path));
        if (!m_course.showsStep())
            m_tabs->setStressedLines({});
    };
    follow();
    connect(&m_course, &Course::changed, m_tabs, follow);
    connect(&m_course, &Course::stepOpened, m_tabs, [this] { dressStep(); });
    connect(&m_files, &FileCommands::lessonChosen, this, &MainWindow::openLesson);
    connect(m_lesson, &LessonPanel::stepWanted, this, &MainWindow::goToStep);
    connect(m_lesson, &LessonPanel::contentChanged, this, &MainWindow::placeLessonPanel);
    connect(m_lesson, &LessonPanel::resetWanted, this, [this] {
        if (confirmLoss(this, "Your changes to this step's scene and shaders will be lost.", "Reset"))
            m_files.attempt("The step could not be reset.", [this] { m_course.resetStep(); });
    });
}

void MainWindow::listLessons(QMenu& menu)
{
    menu.clear();
    for (int number = 1; const QString& path : lambent::listLessons()) {
        const Lesson lesson = readLesson(path);
        const std::optional<int> step = m_course.progress().stepOf(lesson);
        const QString state = m_course.progress().hasPassed(lesson) ? "Passed"
                              : step ? QString("Step %1 of %2").arg(*step + 1).arg(lesson.steps.size())
                                     : QString();
        menu.addAction(
            QString("%1. %2\t%3").arg(QString::number(number++), withoutMnemonics(lesson.title), state), this,
            [this, path] { openLesson(path); });
    }
}

void MainWindow::openLesson(const QString& path)
{
    const QString summary = "The lesson could not be opened.";
    if (m_files.attempt(summary, [&] { readLesson(path); }) && m_files.mayLeave() &&
        m_files.attempt(summary, [&] { m_course.open(path); }) && !isBuiltInPath(path))
        m_files.remember({path});
}

void MainWindow::goToStep(int index)
{
    if (m_course.lesson() && index >= 0 && index < std::ssize(m_course.lesson()->steps) && m_files.mayLeave())
        m_files.attempt("That step could not be opened.", [&] { m_course.goTo(index); });
}

void MainWindow::dressStep()
{
    const LessonStep& step = *m_course.step();
    const std::vector<Location> marks = m_course.marks();
    m_tabs->setStressedLines(marks);
    const std::optional<Snapshot> comparison = m_course.comparison();
    Study& study = m_preview.study();
    study.read([&](Reading& reading) {
        reading = {.pinnedTitle = step.comparisonLabel.isEmpty() && comparison ? comparison->scene.title
                                                                               : step.comparisonLabel,
                   .comparison = static_cast<Comparison>(step.comparisonWay)};
    });
    study.ask([&](Questions& questions) {
        questions = {.probe = step.probe,
                     .pinned = comparison ? std::make_shared<const Snapshot>(*comparison) : nullptr};
        if (!step.variable.isEmpty())
            questions.variable = {step.variable, marks.empty() ? m_tabs->caret() : marks.back()};
    });
    if (step.plot)
        m_plots->setKind(*step.plot);
    for (QDockWidget* dock : std::as_const(m_docks)) {
        if (m_presentation || !(dock->windowTitle().compare(step.panel, Qt::CaseInsensitive) == 0 ||
                                (step.plot && dock->widget() == m_plots)))
            continue;
        dock->show();
        dock->raise();
    }
}

void MainWindow::placeLessonPanel()
{
    const bool isExercise = m_document.scene().exercise.isSet();
    const int wanted = (m_course.lesson() ? 12 : 7) * fontMetrics().lineSpacing() +
                       (isExercise ? 7 * fontMetrics().lineSpacing() : 0);
    const bool shows = (m_course.lesson() || isExercise) && !m_presentation;
    // A height that the user has chosen lasts while the kind of content does.
    const bool isNew = std::exchange(m_lessonHeight, wanted) != wanted || m_lesson->isHidden();
    m_lesson->setVisible(shows);
    if (shows && isNew)
        m_pictureSide->setSizes({std::max(m_pictureSide->height() - wanted, 1), wanted});
}

void MainWindow::setPresenting(bool presenting)
{
    std::unique_ptr<Presentation>(std::exchange(m_presentation, nullptr)).reset();
    if (presenting) {
        if (m_viewport->window() != this && m_viewport->screen() == screen()) // It would be covered.
            m_viewport->window()->close();
        saveLayout();
        m_presentation = new Presentation(
            {*this,
             *m_sides,
             *m_stage,
             *m_plots,
             {m_problems, m_versions, m_tabs->cornerWidget(), m_stage->findChild<QWidget*>("description"),
              m_stage->findChild<QWidget*>("timeline")}},
            m_workspace, m_course);
        connect(
            m_presentation, &Presentation::endWanted, this, [this] { setPresenting(false); },
            Qt::QueuedConnection);
        connect(
            m_presentation, &Presentation::stepWanted, this,
            [this](int step) { m_course.lesson() ? goToStep(m_course.index() + step) : stepPreset(step); },
            Qt::QueuedConnection);
    }
    applyTheme(m_preferences.dark, presenting);
    m_highlighting.setDark(m_preferences.dark, presenting);
    setPreferences(m_preferences);
    placeLessonPanel();
    if (CodeEditor* editor = m_tabs->currentEditor()) {
        editor->setFocus();
        editor->centerCursor();
    }
}

} // namespace lambent
