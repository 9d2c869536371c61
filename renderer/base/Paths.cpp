#include "base/Paths.h"

#include <QCryptographicHash>
#include <QDir>

namespace lambent {

bool isBuiltInPath(const QString& path)
{
    return path.startsWith(":/");
}

bool isLibraryPath(const QString& path)
{
    return path.startsWith(QString(libraryFolder) + '/');
}

bool isDialectPath(const QString& path)
{
    return path.startsWith(QString(dialectFolder) + '/');
}

bool liesInside(const QString& path, const QString& folder)
{
    const auto isUnder = [](const QString& inner, const QString& outer) {
        return !outer.isEmpty() && inner.startsWith(outer.endsWith('/') ? outer : outer + '/');
    };
    const QString real = QFileInfo(path).canonicalFilePath();
    return real.isEmpty() ? isUnder(QDir::cleanPath(path), folder)
                          : isUnder(real, QFileInfo(folder).canonicalFilePath());
}

QString resolvePath(const QString& folder, const QString& path)
{
    return QDir::cleanPath(QDir(folder).absoluteFilePath(path));
}

QString folderOf(const QString& path)
{
    return QFileInfo(path).path();
}

QString fileNameOf(const QString& path)
{
    return QFileInfo(path).fileName();
}

QString displayPath(const QString& path)
{
    if (isLibraryPath(path))
        return path.mid(folderOf(libraryFolder).size() + 1);
    if (isBuiltInPath(path))
        return path.mid(2);
    if (const qsizetype mark = path.lastIndexOf(unpackedMark); mark >= 0)
        return path.mid(mark).section('/', 1);
    const QString here = QDir::currentPath() + '/';
    return QDir::toNativeSeparators(path.startsWith(here) ? path.mid(here.size()) : path);
}

QString keyOf(const QString& text)
{
    return QString::fromLatin1(
        QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toHex().left(16));
}

} // namespace lambent
