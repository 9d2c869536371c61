#include "teaching/LessonPanel.h"

#include "look/Widgets.h"
#include "teaching/ExercisePanel.h"
#include "teaching/Prose.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QStyle>
#include <QToolButton>

namespace lambent {

LessonPanel::LessonPanel(const Workspace& workspace, Course& course, QWidget* parent)
    : QWidget(parent), m_workspace(workspace), m_course(course), m_head(new QWidget(this)),
      m_title(mutedLabel({}, this)), m_steps(makeDropdown(this)),
      m_previous(iconButton("previous", "Previous step", this)), m_next(iconButton("next", "Next step", this)),
      m_return(new QToolButton(this)), m_reset(iconButton("reset", "Undo all my changes to this step", this)),
      m_prose(new Prose("The lesson's text", this)), m_exercise(new ExercisePanel(workspace, course, this))
{
    QToolButton* close = iconButton("close", "Close the lesson", this);
    QLabel* verdict = mutedLabel({}, this);
    verdict->setAccessibleName("Verdict");
    verdict->hide();
    m_title->setWordWrap(false);
    m_steps->setAccessibleName("Step");
    m_return->setText("Show this step");
    m_next->setText("Next");
    m_next->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    for (QToolButton* button : {m_previous, m_next, m_return})
        button->setProperty("framed", true);
    m_previous->setStyleSheet("padding: 4px");
    m_next->setLayoutDirection(Qt::RightToLeft);
    auto* row = new QHBoxLayout(m_head);
    row->setContentsMargins({});
    row->setSpacing(4);
    for (QWidget* part :
         std::initializer_list<QWidget*>{m_title, m_steps, m_return, m_previous, m_next, m_reset, close})
        row->addWidget(part, part == m_steps ? 1 : 0);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 8, 6);
    column->setSpacing(4);
    for (QWidget* part : std::initializer_list<QWidget*>{m_head, m_prose, verdict, m_exercise})
        column->addWidget(part, part == m_prose ? 1 : 0);

    connect(m_previous, &QToolButton::clicked, this, [this] { Q_EMIT stepWanted(m_course.index() - 1); });
    connect(m_next, &QToolButton::clicked, this, [this] { Q_EMIT stepWanted(m_course.index() + 1); });
    connect(m_return, &QToolButton::clicked, this, [this] { Q_EMIT stepWanted(m_course.index()); });
    connect(m_steps, &QComboBox::activated, this, [this](int index) {
        Q_EMIT stepWanted(index);
        refresh(); // The user may have stayed where they were.
    });
    connect(m_reset, &QToolButton::clicked, this, &LessonPanel::resetWanted);
    connect(close, &QToolButton::clicked, &course, &Course::close);
    connect(&course, &Course::changed, this, &LessonPanel::refresh);
    connect(&workspace.document, &Document::changed, m_reset,
            [this] { m_reset->setEnabled(m_course.showsStep() && m_workspace.document.isModified()); });
    connect(m_exercise, &ExercisePanel::proseChanged, this, [this](bool hasNewHint) {
        refresh();
        if (hasNewHint)
            m_prose->moveCursor(QTextCursor::End);
    });
    connect(m_exercise, &ExercisePanel::verdictChanged, verdict,
            [verdict](const QString& text, bool isTrouble) {
                verdict->setText(text);
                verdict->setProperty("role", isTrouble                   ? "trouble"
                                             : text.startsWith("Passed") ? "success"
                                                                         : "muted");
                verdict->style()->polish(verdict);
                verdict->setVisible(!text.isEmpty());
            });
}

void LessonPanel::refresh()
{
    const std::optional<Lesson>& lesson = m_course.lesson();
    const LessonStep* step = m_course.step();
    m_head->setVisible(lesson.has_value());
    m_steps->clear();
    for (const LessonStep& each : lesson ? std::span(lesson->steps) : std::span<const LessonStep>())
        m_steps->addItem(
            QString("%1 of %2: %3")
                .arg(QString::number(m_steps->count() + 1), QString::number(lesson->steps.size()), each.title));
    m_steps->setCurrentIndex(m_course.index());
    m_title->setText(
        lesson ? fontMetrics().elidedText(lesson->title, Qt::ElideRight, 20 * fontMetrics().averageCharWidth())
               : QString());
    m_title->setToolTip(plainToolTip(lesson ? lesson->title : QString()));
    m_previous->setEnabled(m_course.index() > 0);
    m_next->setEnabled(m_course.index() + 1 < m_steps->count());
    m_return->setVisible(step && !m_course.showsStep());
    m_reset->setEnabled(m_course.showsStep() && m_workspace.document.isModified());

    const bool isExercise = m_workspace.document.scene().exercise.isSet();
    QString text = step     ? step->text
                   : lesson ? "This lesson has no steps yet. Set up a scene, select the lines that matter, and "
                              "choose **Lessons > Add This as a Step**."
                            : "";
    if (isExercise)
        text = (m_course.showsStep() ? text + "\n\n" : QString()) + m_exercise->prose();
    m_prose->setProse(text);
    Q_EMIT contentChanged();
}

} // namespace lambent
