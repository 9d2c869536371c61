#include "document/ShaderCopies.h"

#include "base/Paths.h"

#include <QDir>

namespace lambent {
namespace {

QString unusedPath(const QString& stem, const QString& ending, const QStringList& taken)
{
    QString path = stem + ending;
    for (int number = 2; QFileInfo::exists(path) || QFileInfo(path).isSymLink() || taken.contains(path);
         ++number)
        path = QString("%1-%2%3").arg(stem, QString::number(number), ending);
    return path;
}

/// A lesson's shaders lie in a folder of their own, and keep the layout that they have there.
QString nameInMemory(const QString& file)
{
    const QString inLesson = file.startsWith(QString(newFolder) + '/') ? file.section('/', 3) : QString();
    return inLesson.isEmpty() ? fileNameOf(file) : inLesson;
}

QDir commonFolder(const QStringList& files)
{
    QString folder;
    for (const QString& file : files) {
        if (isBuiltInPath(file))
            continue;
        if (folder.isEmpty())
            folder = folderOf(file);
        while (QDir(folder).relativeFilePath(file).startsWith("../"))
            folder = folderOf(folder);
    }
    return folder;
}

} // namespace

QHash<QString, QString> planShaderCopies(const QStringList& files, const QStringList& stages,
                                         const QString& scenePath)
{
    const QString stem = folderOf(scenePath) + '/' + QFileInfo(scenePath).completeBaseName();
    const bool onlyStages =
        std::ranges::all_of(files, [&](const QString& file) { return stages.contains(file); });
    const QString folder = unusedPath(stem + "-shaders", {}, {}) + '/';
    const QDir common = commonFolder(files);

    QHash<QString, QString> copies;
    for (const QString& file : files) {
        const QString suffix = QFileInfo(file).suffix();
        const QString ending = suffix.isEmpty() ? QString() : '.' + suffix;
        const QString within = isBuiltInPath(file) ? nameInMemory(file) : common.relativeFilePath(file);
        copies[file] =
            unusedPath(onlyStages ? stem : folder + within.chopped(ending.size()), ending, copies.values());
    }
    return copies;
}

} // namespace lambent
