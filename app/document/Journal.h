#pragma once

#include "document/JournalFiles.h"

#include <QThreadPool>
#include <QTimer>

#include <future>
#include <mutex>

namespace lambent {

/// Keeps this run's unsaved work on disk, from a thread of its own so that a slow disk never holds up typing.
class Journal : public QObject {
    Q_OBJECT
public:
    explicit Journal(const QString& folder);
    ~Journal() override { release(); }

    const QString& folder() const { return m_folder; }

    void record(std::optional<UnsavedWork> work);
    void setRendering(bool rendering);
    /// Ready once all that has been recorded is on disk; false if it could not be written.
    std::shared_future<bool> written() const { return m_written; }

    /// The work has been saved or given up, and the program is ending: nothing is recorded from now on.
    void close();
    /// Finishes writing, and leaves what it holds to other runs.
    void release();

Q_SIGNALS:
    /// The journal cannot be written for that reason. It is empty once writing works again. Emitted on the
    /// writing thread.
    void troubleChanged(const QString& reason);

private:
    struct State {
        std::shared_ptr<const UnsavedWork> work;
        bool rendering = false;
    };

    void change(const State& state);
    void enqueue(bool durable);
    bool write(bool durable);

    QString m_folder;
    bool m_closed = false;
    std::shared_future<bool> m_written;
    QTimer m_quiet;

    std::mutex m_mutex;
    State m_wanted; ///< Changed under the mutex, by the owner's thread alone.

    // The writing thread's.
    JournalFiles m_files;
    State m_onDisk;
    QString m_trouble;

    QThreadPool m_writer;
};

} // namespace lambent
