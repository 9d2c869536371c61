#include "course/Progress.h"

#include "base/Paths.h"

namespace lambent {
namespace {

QString groupOf(const Lesson& lesson)
{
    return "lesson-" + keyOf(lesson);
}

QString groupOf(const Scene& exercise)
{
    return "exercise-" + keyOf(exercise.title + exercise.exercise.task);
}

} // namespace

QString keyOf(const Lesson& lesson)
{
    return lesson.id.isEmpty() ? keyOf(lesson.path) : lesson.id;
}

void Progress::copy(const QString& fromKey, const QString& toKey)
{
    for (const char* name : {"/step", "/passed", "/settled"})
        if (const QVariant value = m_store.value("lesson-" + fromKey + name); value.isValid())
            set("lesson-" + toKey + name, value);
}

QStringList Progress::settledWork(const Lesson& lesson) const
{
    return m_store.value(groupOf(lesson) + "/settled").toStringList();
}

void Progress::settleWork(const Lesson& lesson, const QStringList& keys)
{
    set(groupOf(lesson) + "/settled", settledWork(lesson) + keys);
}

std::optional<int> Progress::stepOf(const Lesson& lesson) const
{
    const QVariant step = m_store.value(groupOf(lesson) + "/step");
    return step.isValid() ? std::optional(step.toInt()) : std::nullopt;
}

void Progress::setStep(const Lesson& lesson, int step)
{
    set(groupOf(lesson) + "/step", step);
}

bool Progress::hasPassed(const Lesson& lesson) const
{
    return m_store.value(groupOf(lesson) + "/passed").toBool();
}

void Progress::setPassed(const Lesson& lesson)
{
    set(groupOf(lesson) + "/passed", true);
}

int Progress::hintsShown(const Scene& exercise) const
{
    return std::clamp(m_store.value(groupOf(exercise) + "/hints").toInt(), 0,
                      static_cast<int>(exercise.exercise.hints.size()));
}

void Progress::setHintsShown(const Scene& exercise, int count)
{
    set(groupOf(exercise) + "/hints", count);
}

bool Progress::hasPassed(const Scene& exercise) const
{
    return m_store.value(groupOf(exercise) + "/passed").toBool();
}

void Progress::setPassed(const Scene& exercise)
{
    set(groupOf(exercise) + "/passed", true);
}

void Progress::set(const QString& key, const QVariant& value)
{
    m_store.setValue(key, value);
    m_store.sync();
}

} // namespace lambent
