#pragma once

#include <QJsonValue>
#include <QString>

#include <map>

// A packed scene carries its files inside, and is read by writing them into a folder.

namespace lambent {

inline constexpr auto packedFilesKey = "files";

/// By their paths within the scene's folder.
using PackedFiles = std::map<QString, QByteArray>;

QJsonValue packedValueOf(const QByteArray& bytes);

/// Throws Failure, naming `scene`, for a name that could lead out of a folder on any system.
PackedFiles readPackedFiles(const QJsonValue& json, const QString& scene);
bool isPackableName(const QString& name);

/// Where under `root` the files of that packed scene go.
QString unpackedFolderOf(const QString& scene, const QString& root);

/// Writes those files into the folder. What it held before stays, since Undo, an earlier version or unsaved
/// work may still name a file that the scene no longer holds. Throws Failure.
void unpack(const PackedFiles& files, const QString& folder);

} // namespace lambent
