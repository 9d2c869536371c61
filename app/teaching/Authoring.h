#pragma once

#include "course/Course.h"
#include "panels/Inspector.h"

namespace lambent {

class EditorTabs;
class Exporter;
class Highlighting;

/// What the instructor's dialogs work on. All of it outlives them.
struct Authoring {
    Workspace workspace;
    Course& course;
    Exporter& exporter;
    EditorTabs& tabs;
    Highlighting& highlighting;
    QWidget& window;
};

void offerNewLesson(const Authoring& authoring);
/// The scene as it is, with the selected lines, what is being inspected, and `plot`.
void offerNewStep(const Authoring& authoring, std::optional<PlotKind> plot);
void offerToUpdateStep(const Authoring& authoring);
void offerLessonText(const Authoring& authoring);
/// The scene as it is becomes the solution. `written` gets the hand-out's path.
void offerNewExercise(const Authoring& authoring, const std::function<void(const QString&)>& written);

} // namespace lambent
