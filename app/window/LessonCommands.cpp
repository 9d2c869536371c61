#include "window/LessonCommands.h"

#include "look/Widgets.h"
#include "panels/EditorTabs.h"
#include "panels/PlotsPanel.h"
#include "teaching/Authoring.h"
#include "teaching/ExercisePanel.h"
#include "teaching/LessonPanel.h"
#include "window/MenuCommand.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QSplitter>
#include <QToolBar>
#include <QToolButton>

namespace lambent {

LessonCommands::LessonCommands(const WindowParts& parts, WindowLayout& layout, Presenter& presenter,
                               QToolBar& toolBar)
    : m_parts(parts), m_layout(layout)
{
    QMenu& menu = *m_parts.window.menuBar()->addMenu("&Lessons");
    QMenu& course = *menu.addMenu(icon("lesson"), "The &Course");
    connect(&course, &QMenu::aboutToShow, this, [this, &course] { listLessons(course); });
    QAction* next =
        addCommand(menu, "next", "&Next Step", "Alt+PgDown", [this] { goToStep(m_parts.course.index() + 1); });
    QAction* previous = addCommand(menu, "previous", "Pre&vious Step", "Alt+PgUp",
                                   [this] { goToStep(m_parts.course.index() - 1); });
    const QList<QAction*> ofExercise{
        addCommand(menu, {}, "Chec&k the Exercise", "Ctrl+Shift+Return",
                   [this] { m_parts.lesson->exercise().check(); }),
        addCommand(menu, {}, "Show a &Hint", {}, [this] { m_parts.lesson->exercise().showHint(); })};
    menu.addSeparator();
    const QList<QAction*> ofOwnLesson = addAuthoringCommands(menu);
    menu.addSeparator();

    auto* lessons = iconButton("lesson", "Lessons", &toolBar);
    lessons->setMenu(&course);
    lessons->setPopupMode(QToolButton::InstantPopup);
    lessons->setFocusPolicy(Qt::NoFocus);
    toolBar.addWidget(lessons);
    presenter.addCommands(menu, toolBar);
    toolBar.addSeparator();

    const auto follow = [=, this] {
        const std::optional<Lesson>& lesson = m_parts.course.lesson();
        next->setEnabled(lesson && m_parts.course.index() + 1 < std::ssize(lesson->steps));
        previous->setEnabled(m_parts.course.index() > 0);
        for (QAction* action : ofExercise)
            action->setEnabled(m_parts.document().scene().exercise.isSet());
        for (QAction* action : ofOwnLesson)
            action->setEnabled(lesson && !isBuiltInPath(lesson->path));
        if (!m_parts.course.showsStep())
            m_parts.tabs->setStressedLines({});
    };
    follow();
    connect(&m_parts.course, &Course::changed, m_parts.tabs, follow);
    connect(&m_parts.course, &Course::stepOpened, m_parts.tabs, [this] { setUpStep(); });
    connect(&m_parts.files, &FileCommands::lessonChosen, this, &LessonCommands::openLesson);
    connect(m_parts.lesson, &LessonPanel::stepWanted, this, &LessonCommands::goToStep);
    connect(m_parts.lesson, &LessonPanel::contentChanged, this, &LessonCommands::placeLessonPanel);
    connect(&m_parts.appearance, &Appearance::changed, this, &LessonCommands::placeLessonPanel);
    connect(m_parts.lesson, &LessonPanel::resetWanted, this, [this] {
        if (confirmLoss(&m_parts.window, "Your changes to this step's scene and shaders will be lost.",
                        "Reset"))
            m_parts.files.attempt("The step could not be reset.", [this] { m_parts.course.resetStep(); });
    });
}

QList<QAction*> LessonCommands::addAuthoringCommands(QMenu& menu)
{
    const Authoring authoring{
        m_parts.workspace, m_parts.course, m_parts.exporter, *m_parts.tabs, m_parts.appearance.highlighting(),
        m_parts.window};
    const auto addAuthoring = [&](const QString& text, const QString& keys,
                                  const std::function<void()>& offer) {
        return addCommand(menu, {}, text, keys,
                          [this, offer] { m_parts.files.attempt("That cannot be done now.", offer); });
    };
    addAuthoring("New &Lesson…", {}, [authoring] { offerNewLesson(authoring); });
    QList<QAction*> ofOwnLesson{
        addAuthoring("&Add This as a Step…", "Ctrl+Shift+A",
                     [this, authoring] { offerNewStep(authoring, m_layout.plots().shownKind()); }),
        addAuthoring("Up&date This Step…", {}, [authoring] { offerToUpdateStep(authoring); }),
        addAuthoring("&Edit the Lesson…", {}, [authoring] { offerLessonText(authoring); })};
    addAuthoring("Make an E&xercise…", {}, [this, authoring] {
        offerNewExercise(authoring, [this](const QString& path) {
            m_parts.files.remember({path});
            m_parts.report(
                QString("Saved %1. Open it to try it, or to add it to a lesson").arg(displayPath(path)));
        });
    });
    return ofOwnLesson;
}

void LessonCommands::listLessons(QMenu& menu)
{
    menu.clear();
    for (int number = 1; const QString& path : lambent::listLessons()) {
        const Lesson lesson = readLesson(path);
        const std::optional<int> step = m_parts.course.progress().stepOf(lesson);
        const QString state = m_parts.course.progress().hasPassed(lesson) ? "Passed"
                              : step ? QString("Step %1 of %2").arg(*step + 1).arg(lesson.steps.size())
                                     : QString();
        menu.addAction(
            QString("%1. %2\t%3").arg(QString::number(number++), withoutMnemonics(lesson.title), state), this,
            [this, path] { openLesson(path); });
    }
}

void LessonCommands::openLesson(const QString& path)
{
    const QString summary = "The lesson could not be opened.";
    if (m_parts.files.attempt(summary, [&] { readLesson(path); }) && m_parts.files.mayLeave() &&
        m_parts.files.attempt(summary, [&] { m_parts.course.open(path); }) && !isBuiltInPath(path))
        m_parts.files.remember({path});
}

void LessonCommands::goToStep(int index)
{
    if (m_parts.course.lesson() && index >= 0 && index < std::ssize(m_parts.course.lesson()->steps) &&
        m_parts.files.mayLeave())
        m_parts.files.attempt("That step could not be opened.", [&] { m_parts.course.goTo(index); });
}

void LessonCommands::setUpStep()
{
    const LessonStep& step = *m_parts.course.step();
    const std::vector<Location> marks = m_parts.course.marks();
    m_parts.tabs->setStressedLines(marks);
    const std::optional<Snapshot> comparison = m_parts.course.comparison();
    Inspection& inspection = m_parts.preview().inspection();
    inspection.read([&](Reading& reading) {
        reading = {.pinnedTitle = step.comparisonLabel.isEmpty() && comparison ? comparison->scene.title
                                                                               : step.comparisonLabel,
                   .comparison = static_cast<Comparison>(step.comparisonWay)};
    });
    inspection.ask([&](Questions& questions) {
        questions = {.probe = step.probe,
                     .pinned = comparison ? std::make_shared<const Snapshot>(*comparison) : nullptr};
        if (!step.variable.isEmpty())
            questions.variable = {step.variable, marks.empty() ? m_parts.tabs->caret() : marks.back()};
    });
    if (step.plot)
        m_layout.plots().setKind(*step.plot);
    for (QDockWidget* dock : m_layout.docks()) {
        if (m_parts.appearance.isPresenting() ||
            !(dock->windowTitle().compare(step.panel, Qt::CaseInsensitive) == 0 ||
              (step.plot && dock->widget() == &m_layout.plots())))
            continue;
        dock->show();
        dock->raise();
    }
}

void LessonCommands::placeLessonPanel()
{
    const bool isExercise = m_parts.document().scene().exercise.isSet();
    const int wanted = (m_parts.course.lesson() ? 12 : 7) * m_parts.window.fontMetrics().lineSpacing() +
                       (isExercise ? 7 * m_parts.window.fontMetrics().lineSpacing() : 0);
    const bool shows = (m_parts.course.lesson() || isExercise) && !m_parts.appearance.isPresenting();
    // A height that the user has chosen lasts while the kind of content does.
    const bool isNew = std::exchange(m_lessonHeight, wanted) != wanted || m_parts.lesson->isHidden();
    m_parts.lesson->setVisible(shows);
    if (shows && isNew)
        m_parts.pictureSide->setSizes({std::max(m_parts.pictureSide->height() - wanted, 1), wanted});
}

} // namespace lambent
