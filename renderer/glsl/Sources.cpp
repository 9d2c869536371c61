#include "glsl/Sources.h"

#include "base/Files.h"
#include "base/Paths.h"
#include "glsl/Token.h"

#include <QFile>

namespace lambent::glsl {

Sources oneSource(const QString& path, const QString& text)
{
    return {.texts = {{path, text}}};
}

QString readSource(const Sources& sources, const QString& path)
{
    const auto open = sources.texts.constFind(path);
    return open != sources.texts.constEnd() ? *open : decodeText(readFile(path, sourceSizeLimit)).text;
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
            if (sources.texts.contains(path) || QFile::exists(path))
                return path;
    }
    return resolvePath(folders.first(), name);
}

bool isInIncludeFolder(const QStringList& includeFolders, const QString& path)
{
    return std::ranges::any_of(includeFolders,
                               [&](const QString& folder) { return path.startsWith(folder + '/'); });
}

} // namespace lambent::glsl
