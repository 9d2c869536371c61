#include "preview/RenderThread.h"

#include "base/OpenGlUnavailable.h"
#include "base/OpenGlVersions.h"
#include "preview/RenderWorker.h"

#include <QCoreApplication>

namespace lambent {
namespace {

constexpr int noticeableMilliseconds = 400;
constexpr int stuckMilliseconds = 1500;
constexpr size_t mostWorkers = 4; // Each may hold gigabytes by the time that it is done.

} // namespace

RenderThread::RenderThread()
{
    m_desk.announceResults = [this] { Q_EMIT resultsReady(); };
    putNewWorkerInCharge();
    m_supervision.setInterval(noticeableMilliseconds / 2);
    connect(&m_supervision, &QTimer::timeout, this, &RenderThread::supervise);
}

RenderThread::~RenderThread()
{
    stop({});
    m_workers.clear();
}

void RenderThread::putNewWorkerInCharge()
{
    GlThread& worker = m_workers.emplace_back(GlThread::Sharing::WithWindow);
    const std::scoped_lock lock(m_desk.mutex);
    worker.start([this, number = ++m_desk.workerInCharge] { RenderWorker(m_desk, number).run(); });
    m_desk.sinceSignOfLife.start();
    m_desk.wake.notify_all();
}

bool RenderThread::stop(std::chrono::milliseconds patience)
{
    m_supervision.stop();
    {
        const std::scoped_lock lock(m_desk.mutex);
        m_desk.stopping = true;
    }
    m_desk.wake.notify_all();
    const QDeadlineTimer deadline(patience);
    return std::ranges::all_of(m_workers,
                               [&](const GlThread& worker) { return worker.thread().wait(deadline); });
}

void RenderThread::request(FrameRequest request)
{
    {
        const std::scoped_lock lock(m_desk.mutex);
        m_desk.waiting = std::move(request);
    }
    m_desk.wake.notify_all();
    if (!m_supervision.isActive())
        m_supervision.start();
}

RenderResults RenderThread::takeResults()
{
    const std::scoped_lock lock(m_desk.mutex);
    m_desk.wake.notify_all();
    return std::exchange(m_desk.results, {.opening = m_desk.results.opening});
}

bool RenderThread::isIdle()
{
    const std::scoped_lock lock(m_desk.mutex);
    return !m_desk.busy && !m_desk.waiting;
}

void RenderThread::supervise()
{
    Activity activity;
    bool relieve = false;
    {
        const std::scoped_lock lock(m_desk.mutex);
        const bool working = m_desk.sinceStart.isValid();
        const qint64 silence = working ? m_desk.sinceSignOfLife.elapsed() : 0;
        if (m_desk.compiling && silence > noticeableMilliseconds)
            activity = {Activity::Kind::Compiling};
        else if (working && m_desk.sinceStart.hasExpired(noticeableMilliseconds))
            activity = {Activity::Kind::Drawing, static_cast<int>(100 * m_desk.done)};
        relieve = silence > stuckMilliseconds && m_desk.waiting && m_desk.taken &&
                  !m_desk.waiting->hasSameText(*m_desk.taken);
    }
    m_workers.remove_if([](const GlThread& worker) { return worker.thread().isFinished(); });
    if (relieve && m_workers.size() < mostWorkers) {
        try {
            QThread& stuck = m_workers.back().thread();
            putNewWorkerInCharge();
            stuck.setPriority(QThread::IdlePriority);
        } catch (const OpenGlUnavailable& problem) {
            qWarning("%s", problem.what()); // The one in charge gets to the new text in the end.
        }
    }
    if (isIdle() && activity == Activity())
        m_supervision.stop();
    if (std::exchange(m_activity, activity) != activity)
        Q_EMIT activityChanged();
}

void prepareOpenGl()
{
    QSurfaceFormat format;
    format.setVersion(leastOpenGl.first, leastOpenGl.second);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setOption(QSurfaceFormat::ResetNotification);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QCoreApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
}

} // namespace lambent
