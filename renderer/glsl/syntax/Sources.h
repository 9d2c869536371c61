#pragma once

#include <QHash>
#include <QStringList>

namespace lambent::glsl {

/// Where a shader's text comes from. Cheap to copy, and a copy may go to another thread.
struct Sources {
    /// The text of each open file by its path, saved or not.
    QHash<QString, QString> texts;
    /// Searched in order for an include that is not beside the file that asks for it.
    QStringList includeFolders;
    /// If there are any, no file is read but these, those in these folders, and the library.
    QStringList confinedTo;

    bool operator==(const Sources&) const = default;
};

Sources oneSource(const QString& path, const QString& text);

/// The open text, or else the file's. Throws Failure.
QString readSource(const Sources& sources, const QString& path);

/// The folders that `#include "name"` looks in, for a line of `file`.
QStringList foldersToSearch(const Sources& sources, const QString& file, const QString& name);
/// The file that it means; if there is none, the one in the first of those folders.
QString findInclude(const Sources& sources, const QString& file, const QString& name);

/// Whether the file lies in one of the include folders that do not hold the project's own `shader` as well.
bool isInSharedFolder(const QStringList& includeFolders, const QString& shader, const QString& path);

} // namespace lambent::glsl
