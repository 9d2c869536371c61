#pragma once

#include "base/Paths.h"
#include "course/Lesson.h"

#include <QSettings>

namespace lambent {

/// The name that the student's work on the lesson is stored under.
QString keyOf(const Lesson& lesson);

/// How far the student has come.
class Progress {
public:
    explicit Progress(const QString& dataFolder) : m_store(dataFolder + "/progress.ini", QSettings::IniFormat)
    {
    }

    /// Empty if it has never been opened.
    std::optional<int> stepOf(const Lesson& lesson) const;
    void setStep(const Lesson& lesson, int step);
    bool hasPassed(const Lesson& lesson) const;
    void setPassed(const Lesson& lesson);

    /// The keys of the earlier work that the student has already been asked about.
    QStringList settledWork(const Lesson& lesson) const;
    void settleWork(const Lesson& lesson, const QStringList& keys);
    /// Gives one lesson the progress of another. Each is named by its keyOf().
    void copy(const QString& fromKey, const QString& toKey);

    int hintsShown(const Scene& exercise) const;
    void setHintsShown(const Scene& exercise, int count);
    bool hasPassed(const Scene& exercise) const;
    void setPassed(const Scene& exercise);

private:
    void set(const QString& key, const QVariant& value);

    QSettings m_store;
};

} // namespace lambent
