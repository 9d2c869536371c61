#pragma once

#include <QJsonValue>
#include <QSet>

#include <map>

// A packed scene carries its files inside, and is read by writing them into a folder.

namespace lambent {

inline constexpr auto packedFilesKey = "files";

/// The key is the file's path within the scene's folder.
using PackedFiles = std::map<QString, QByteArray>;

QJsonValue packedValueOf(const QByteArray& bytes);

/// Throws Failure, naming `scene`, for a name that could lead out of a folder on any system.
PackedFiles readPackedFiles(const QJsonValue& json, const QString& scene);
bool isPackableName(const QString& name);

/// Where under `root` the files of that packed scene go.
QString unpackedFolderOf(const QString& scene, const QString& root);

/// What has come out of a packed scene.
struct Unpacked {
    QString folder;      ///< Empty if the scene is not packed.
    QSet<QString> paths; ///< The folder may also hold files of an earlier scene that had the same path.
};

/// Writes those files into the folder. What it held before stays, since Undo, an earlier version or unsaved
/// work may still name a file that the scene no longer holds. Throws Failure.
Unpacked unpack(const PackedFiles& files, const QString& folder);

} // namespace lambent
