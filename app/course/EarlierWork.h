#pragma once

#include "document/Drafts.h"
#include "document/VersionFiles.h"

#include <QSet>

namespace lambent {

/// A student's edits that no longer fit the lesson, because it has been revised since.
struct EarlierWork {
    QString key;  ///< Names it in the student's progress, once they have been asked about it.
    QString what; ///< What has changed, such as "phong.frag".
    /// The step as it is now, with those edits in place of its own.
    Version version;
};

/// Finds the edits to shaders that the lesson has since changed or dropped. `present` is the step as it opens,
/// with the text of each of its shaders. `edits` are the student's for the whole lesson, and `ofLesson` are the
/// shaders of all of its steps. A shader that another step has under the same name is left to that step.
std::vector<EarlierWork> findEarlierCode(const Version& present, const std::map<QString, QString>& edits,
                                         const QSet<QString>& ofLesson);

/// The student's scene and own stages from a draft that no longer fits, over the step's shaders and exercise.
EarlierWork earlierSceneOf(const Version& present, const Draft& draft);

} // namespace lambent
