#pragma once

#include "document/UnsavedWork.h"

#include <QDateTime>
#include <QLockFile>

#include <memory>

namespace lambent {

/// One run's files in the recovery folder: its unsaved work, a mark while it is rendering, and a lock that
/// keeps other runs off them for as long as this lives.
class JournalFiles {
public:
    /// `stem` is their path without a suffix.
    explicit JournalFiles(QString stem);

    /// False if another run holds them.
    bool claim();
    void release() { m_lock->unlock(); }

    // These throw Failure.
    /// Replaces the work as a whole. It then outlives the program; if `durable`, a loss of power too.
    void write(const UnsavedWork& work, bool durable);
    UnsavedWork read() const { return readWork(workPath()); }

    void setRendering(bool rendering);
    bool isRendering() const;
    QString workPath() const { return m_stem + ".json"; }
    void remove();

private:
    QString markPath() const { return m_stem + ".rendering"; }

    QString m_stem;
    std::unique_ptr<QLockFile> m_lock;
};

/// What a run left unsaved when it ended.
struct Leftover {
    JournalFiles files;
    UnsavedWork work;
    QDateTime time;
};

/// The newest first. Each stays on disk until its files are removed. One that cannot be read is set aside, and
/// its new path added to `damaged`.
std::vector<Leftover> claimLeftovers(const QString& folder, QStringList& damaged);

} // namespace lambent
