#pragma once

#include "analysis/Plots.h"
#include "scene/Assignment.h"

#include <QPointF>

// The file format is in docs/teaching.md.

namespace lambent {

/// A preset's id or a scene file, with changes.
struct SceneChoice {
    QString input;
    std::vector<Assignment> assignments;
};

struct LessonStep {
    QString title;
    QString text; ///< Markdown.
    int line = 0;
    SceneChoice scene;
    QString file;      ///< The name of the tab that the marks are in, if it matters.
    QStringList marks; ///< A part of each line that matters.
    QString variable;
    std::optional<QPointF> probe;
    std::optional<PlotKind> plot;
    QString panel;
    std::optional<SceneChoice> comparison;
    QString comparisonLabel;
    int comparisonWay = 0; ///< A wipe, side by side, or the difference.
    Diagnostics warnings;
};

struct Lesson {
    QString path;
    QString title;
    std::vector<LessonStep> steps;
    QString id; ///< What a student's work on it is stored under. Empty for the lessons that come with Lambent.
};

/// Whether those inputs name a lesson and nothing else.
bool isLesson(const QStringList& inputs);
/// The paths of the course that comes with Lambent, in order.
QStringList listLessons();

// These throw Failure.
Lesson readLesson(const QString& path);
Lesson lessonFromText(const QString& text, const QString& path);

/// What to append to a lesson's file. The step has no assignments.
QString textOfStep(const LessonStep& step);

} // namespace lambent
