#pragma once

#include "course/Course.h"
#include "panels/Inspector.h"

class QComboBox;
class QLabel;
class QToolButton;

namespace lambent {

class ExercisePanel;
class Prose;

/// Under the picture: the lesson's step, an exercise, or both. It hides while there is neither.
class LessonPanel : public QWidget {
    Q_OBJECT
public:
    LessonPanel(const Workspace& workspace, Course& course, QWidget* parent);

    ExercisePanel& exercise() const { return *m_exercise; }

Q_SIGNALS:
    void stepWanted(int index);
    void resetWanted();
    /// Whether it has anything to show, or how much.
    void contentChanged();

private:
    void refresh();

    Workspace m_workspace;
    Course& m_course;
    QWidget* m_head;
    QLabel* m_title;
    QComboBox* m_steps;
    QToolButton* m_previous;
    QToolButton* m_next;
    QToolButton* m_return;
    QToolButton* m_reset;
    Prose* m_prose;
    ExercisePanel* m_exercise;
};

} // namespace lambent
