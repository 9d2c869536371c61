#include "document/Journal.h"

#include "base/Diagnostic.h"

#include <QDir>
#include <QUuid>

namespace lambent {

Journal::Journal(const QString& folder)
    : m_folder(folder), m_files(folder + '/' + QUuid::createUuid().toString(QUuid::WithoutBraces))
{
    m_writer.setMaxThreadCount(1);
    m_quiet.setSingleShot(true);
    m_quiet.setInterval(std::chrono::seconds(1));
    connect(&m_quiet, &QTimer::timeout, this, [this] { enqueue(true); });
    std::promise<bool> nothingToWrite;
    nothingToWrite.set_value(true);
    m_written = nothingToWrite.get_future();
}

void Journal::release()
{
    if (m_quiet.isActive())
        enqueue(true);
    m_quiet.stop();
    m_closed = true;
    m_writer.waitForDone();
    m_files.release();
}

void Journal::record(std::optional<UnsavedWork> work)
{
    const bool same = work && m_wanted.work ? work->isSameAs(*m_wanted.work) : !work && !m_wanted.work;
    if (same || m_closed)
        return;
    m_quiet.start();
    change({work ? std::make_shared<const UnsavedWork>(std::move(*work)) : nullptr, m_wanted.rendering});
}

void Journal::setRendering(bool rendering)
{
    if (rendering != m_wanted.rendering && !m_closed)
        change({m_wanted.work, rendering});
}

void Journal::close()
{
    record(std::nullopt);
    m_closed = true;
}

void Journal::change(const State& state)
{
    const bool matters = state.work || m_wanted.work;
    {
        const std::scoped_lock lock(m_mutex);
        m_wanted = state;
    }
    if (matters)
        enqueue(false);
}

void Journal::enqueue(bool durable)
{
    const auto task = std::make_shared<std::packaged_task<bool()>>([this, durable] { return write(durable); });
    if (!durable)
        m_written = task->get_future();
    m_writer.start([task] { (*task)(); });
}

/// Always the newest state, so that a queue that has built up is dealt with in one write.
bool Journal::write(bool durable)
{
    std::unique_lock lock(m_mutex);
    const State state = m_wanted;
    lock.unlock();

    QString trouble;
    try {
        if (!state.work) {
            m_files.remove();
        } else if (!m_onDisk.work && !(QDir().mkpath(m_folder) && m_files.claim())) {
            throw Failure(m_folder, "the folder is read-only, or its disk is full", "file");
        } else {
            if (!m_onDisk.work || state.rendering != m_onDisk.rendering)
                m_files.setRendering(m_onDisk.rendering = state.rendering);
            if (durable || state.work != m_onDisk.work)
                m_files.write(*state.work, durable);
        }
        m_onDisk = state;
    } catch (const Failure& failure) {
        trouble = failure.diagnostic().text;
    }
    if (std::exchange(m_trouble, trouble) != trouble)
        Q_EMIT troubleChanged(trouble);
    return trouble.isEmpty();
}

} // namespace lambent
