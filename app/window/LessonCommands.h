#pragma once

#include "window/Presenter.h"

namespace lambent {

/// The Lessons menu. It also sets the window up as each step asks: marked lines, probes, plots and panels.
class LessonCommands : public QObject {
    Q_OBJECT
public:
    LessonCommands(const WindowParts& parts, WindowLayout& layout, Presenter& presenter, QToolBar& toolBar);

    /// Asks first if work would be lost. An index outside the lesson does nothing.
    void goToStep(int index);

private:
    /// Returns the commands that only work on a lesson of the user's own.
    QList<QAction*> addAuthoringCommands(QMenu& menu);
    void listLessons(QMenu& menu);
    void openLesson(const QString& path);
    void setUpStep();
    void placeLessonPanel();

    const WindowParts& m_parts;
    WindowLayout& m_layout;
    int m_lessonHeight = 0;
};

} // namespace lambent
