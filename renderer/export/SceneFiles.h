#pragma once

#include "programs/Snapshot.h"

#include <QSet>

// Which files a scene is made of, as far as that can be known without a driver.

namespace lambent {

/// An #include line whose file exists and is not the library's.
struct IncludeLine {
    int line = 0;    ///< Counted from 1.
    QString written; ///< What stands between the quotes.
    QString path;
};

/// Lists those under a false #if too, since whoever gets the scene may switch them on.
std::vector<IncludeLine> includesOf(const QString& path, const QString& text, const glsl::Sources& sources);

/// Takes the folders out of the absolute paths that are left in a shader: those of includes that are missing or
/// commented out, and those in a Shadertoy editor's lines.
QString withoutAbsolutePaths(QString shader);

/// The scene's shaders that can be read, and all that they include in any branch.
QStringList shaderFilesOf(const Scene& scene, const glsl::Sources& sources);

/// Every file that the scene names, and that its shaders and models name in turn.
QStringList allFilesOf(const Snapshot& snapshot);

/// The shaders, models and pictures that go into the scene's picture, or that have a sampler to show on.
QSet<QString> usedFilesOf(Scene scene, const glsl::Sources& sources);

} // namespace lambent
