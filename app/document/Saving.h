#pragma once

#include "document/Document.h"

// Writing a document's files. These ask the user nothing. Each throws Failure, and then leaves the edits in
// place.

namespace lambent {

/// What saving the scene at `path`, or only the shaders if that is empty, would overwrite or copy in. Each is a
/// sentence to ask the user about.
QStringList risksOfSaving(const Document& document, const QString& path);

/// Writes the edited shaders that have a file.
void saveShaders(Document& document);

/// Writes the scene too. It gets its own copies of built-in shaders and, under a new name, of any that are
/// another scene's or have unsaved edits.
void saveScene(Document& document, const QString& path);

} // namespace lambent
