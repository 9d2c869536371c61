#pragma once

#include "base/Stage.h"

#include <QHash>
#include <QStringList>

namespace lambent {

/// Where copies of `files` go, by their present paths, for a scene that is saved at `scenePath`. No existing
/// file is ever chosen. Stages alone are named after the scene; with includes, all go into a folder of their
/// own with their names and layout, so that every #include still holds.
QHash<QString, QString> planShaderCopies(const QStringList& files, const QStringList& stages,
                                         const QString& scenePath);

} // namespace lambent
