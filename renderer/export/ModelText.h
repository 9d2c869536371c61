#pragma once

#include <QString>

#include <map>

namespace lambent {

/// From a way in which a model may name one of its files, to the way that leads there after packing.
using Renamings = std::map<QString, QString>;

/// The file's bytes. Those of a model or its material library have the new names, and no absolute paths. Throws
/// Failure.
QByteArray withoutFolders(const QString& path, const Renamings& renamings);

} // namespace lambent
