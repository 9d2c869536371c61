#pragma once

#include "scene/Scene.h"

#include <QDateTime>
#include <QHash>
#include <QImage>

namespace lambent {

/// The shaders and the scene at one moment.
struct Version {
    QDateTime time;
    Scene scene;
    QHash<QString, QString> texts; ///< Of the user's files, by path.
    QImage thumbnail;              ///< Null for text that gave no picture.
    /// It was kept because it was about to be replaced, so it may be the only copy of some work.
    bool isRescued = false;
    QString file; ///< Where it is stored; empty until it is.

    /// Follows files to their new paths.
    void moveFiles(const QHash<QString, QString>& moves);
};

/// Writes the version to its file, or to a new one in the folder. Returns that file. Throws Failure.
QString writeVersion(const Version& version, const QString& folder);
/// The oldest first. A file that cannot be read is left where it is.
std::vector<Version> readVersions(const QString& folder);

} // namespace lambent
