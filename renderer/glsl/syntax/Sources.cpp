#include "syntax/Sources.h"

#include "base/Diagnostic.h"
#include "base/Files.h"
#include "base/Paths.h"
#include "syntax/Token.h"

#include <QFile>

namespace lambent::glsl {
namespace {

bool mayRead(const Sources& sources, const QString& path)
{
    const auto holdsIt = [&path](const QString& allowed) {
        return path == allowed || liesInside(path, allowed);
    };
    return sources.confinedTo.isEmpty() || isLibraryPath(path) ||
           std::ranges::any_of(sources.confinedTo, holdsIt);
}

} // namespace

Sources oneSource(const QString& path, const QString& text)
{
    return {.texts = {{path, text}}};
}

QString readSource(const Sources& sources, const QString& path)
{
    if (const auto open = sources.texts.constFind(path); open != sources.texts.constEnd())
        return *open;
    if (!mayRead(sources, path))
        throw Failure(path,
                      "this lies outside what was handed in. A submission of several files must be a folder or "
                      "a packed scene",
                      "outside");
    return decodeText(readFile(path, sourceSizeLimit)).text;
}

QStringList foldersToSearch(const Sources& sources, const QString& file, const QString& name)
{
    if (name.startsWith("lambent/"))
        return {folderOf(libraryFolder)};
    return QStringList{folderOf(file)} + sources.includeFolders;
}

QString findInclude(const Sources& sources, const QString& file, const QString& name)
{
    const QStringList folders = foldersToSearch(sources, file, name);
    for (const QString& folder : folders) {
        // People name a library's own folder as often as the one that holds it.
        const bool namesFolder = folder != folders.first() && name.startsWith(fileNameOf(folder) + '/');
        for (const QString& path :
             {resolvePath(folder, name), resolvePath(folder, namesFolder ? "../" + name : name)})
            if (sources.texts.contains(path) || (QFile::exists(path) && mayRead(sources, path)))
                return path;
    }
    return resolvePath(folders.first(), name);
}

bool isInSharedFolder(const QStringList& includeFolders, const QString& shader, const QString& path)
{
    return std::ranges::any_of(includeFolders, [&](const QString& folder) {
        return path.startsWith(folder + '/') && !shader.startsWith(folder + '/');
    });
}

} // namespace lambent::glsl
