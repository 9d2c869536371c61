#pragma once

#include "course/Lesson.h"

#include <QSettings>

namespace lambent {

/// Tells which of the lesson files that a student has opened are the same lesson. Names say little: every
/// week's file may be lesson.md, and a second download has another name or folder.
class KnownLessons {
public:
    /// Why a lesson may have a predecessor's work. Lambent 0.1 stored work under the file's name alone, so the
    /// last three may be about the work of several lessons.
    enum class Claim { Resemblance, FirstOfName, SameName, SameNameButNewer };

    struct Identity {
        QString id;
        /// Set the first time that a file is seen, if it resembles an earlier lesson: the id whose work it
        /// starts with a copy of. It is not shared, in case the two are different lessons after all.
        QString predecessor;
        Claim claim = Claim::Resemblance;
    };

    explicit KnownLessons(const QString& dataFolder)
        : m_store(dataFolder + "/lessons.ini", QSettings::IniFormat)
    {
    }

    Identity identify(const Lesson& lesson) const;
    /// Notes the lesson as it is now, under its id.
    void remember(const Lesson& lesson);

private:
    mutable QSettings m_store;
};

} // namespace lambent
