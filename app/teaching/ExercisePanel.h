#pragma once

#include "analysis/Judging.h"
#include "course/Course.h"
#include "panels/Inspector.h"

class QPushButton;
class QComboBox;

namespace lambent {

/// While the scene is an exercise: the target beside the student's picture, their difference, hints, and Check.
class ExercisePanel : public QWidget {
    Q_OBJECT
public:
    ExercisePanel(const Workspace& workspace, Course& course, QWidget* parent);

    void check();
    void showHint();
    /// The task and the hints so far, in Markdown.
    QString prose() const;

Q_SIGNALS:
    void proseChanged(bool hasNewHint);
    void verdictChanged(const QString& text, bool isTrouble);

private:
    class Picture;
    struct Outcome {
        std::shared_ptr<const Rubric> rubric;
        Judgment judgment;
    };

    void startOver();
    void compare(bool checks);
    void adopt(const Outcome& outcome, bool checks);
    void showCase();
    void updateHintButton();

    Workspace m_workspace;
    Course& m_course;
    std::array<Picture*, 3> m_pictures{};
    QComboBox* m_case;
    QPushButton* m_hint;
    QPushButton* m_check;
    QTimer m_pause;
    Outcome m_outcome;
    glsl::Sources m_compared;
    int m_round = 0;
    bool m_owesCheck = false;
};

} // namespace lambent
