#pragma once

#include <QStringList>

// What a model's first bytes tell before assimp reads it. `format` is the file's suffix, in lower case.

namespace lambent {

/// Refuses a file that is cut off, or past the limit of triangles. Throws Failure.
void checkHeader(const QByteArray& content, const QString& format, const QString& path);

/// Changes what is sound, and yet misread by assimp.
QByteArray mendedForAssimp(QByteArray content, const QString& format);

/// Whether it is a glTF with materials, or an OBJ whose materials have a roughness. This takes only a quick
/// look, so that it can be asked before the model is read. It is false for what cannot be opened.
bool hasPbrMaterial(const QString& path);

} // namespace lambent
