#include "document/JournalFiles.h"

#include "base/Diagnostic.h"
#include "base/Files.h"

#include <QDir>

#include <filesystem>

namespace lambent {

JournalFiles::JournalFiles(QString stem)
    : m_stem(std::move(stem)), m_lock(std::make_unique<QLockFile>(m_stem + ".lock"))
{
    // Every lock then counts as stale, which leaves the judging to the system: Qt never removes one that a
    // process holds. Process numbers would mislead, since they are used again.
    m_lock->setStaleLockTime(1);
}

bool JournalFiles::claim()
{
    return m_lock->isLocked() || m_lock->tryLock(0);
}

void JournalFiles::write(const UnsavedWork& work, bool durable)
{
    const QByteArray bytes = workToText(work);
    if (durable) {
        writeFile(workPath(), bytes);
        return;
    }
    // Not by QSaveFile, which waits for the disk, and each picture waits for this.
    QFile file(m_stem + ".new");
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush()) {
        const QString reason = file.errorString();
        file.remove();
        throw Failure(workPath(), reason, "file");
    }
    file.close();
    std::error_code problem;
    std::filesystem::rename(file.filesystemFileName(), QFileInfo(workPath()).filesystemFilePath(), problem);
    if (problem)
        throw Failure(workPath(), QString::fromStdString(problem.message()), "file");
}

void JournalFiles::setRendering(bool rendering)
{
    if (QFile mark(markPath()); !rendering)
        mark.remove();
    else if (!mark.open(QIODevice::WriteOnly))
        throw Failure(markPath(), mark.errorString(), "file");
}

bool JournalFiles::isRendering() const
{
    return QFile::exists(markPath());
}

void JournalFiles::remove()
{
    for (const QString& path : {workPath(), markPath(), m_stem + ".new"})
        QFile::remove(path);
    release();
}

std::vector<Leftover> claimLeftovers(const QString& folder, QStringList& damaged)
{
    std::vector<Leftover> leftovers;
    for (const QFileInfo& info : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        JournalFiles files(folder + '/' + info.completeBaseName());
        if (!files.claim() || !QFile::exists(files.workPath()))
            continue;
        try {
            if (UnsavedWork work = files.read(); !work.isOnDisk()) {
                leftovers.push_back({std::move(files), std::move(work), info.lastModified()});
                continue;
            }
        } catch (const Failure&) {
            damaged << files.workPath() + ".damaged";
            if (!QFile::rename(files.workPath(), damaged.last()))
                continue;
        }
        files.remove();
    }
    return leftovers;
}

} // namespace lambent
