#include "viewport/RenderThread.h"

#include "base/OpenGlUnavailable.h"
#include "viewport/RenderWorker.h"

#include <QCoreApplication>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QThread>

namespace lambent {
namespace {

constexpr int noticeableMilliseconds = 400;
constexpr int stuckMilliseconds = 1500;
constexpr size_t mostWorkers = 4; // Each may hold gigabytes by the time that it is done.

} // namespace

/// A context, and the thread on which a RenderWorker uses it.
class RenderThread::Worker {
public:
    /// Puts itself in charge. Throws OpenGlUnavailable.
    explicit Worker(RenderDesk& desk)
    {
        m_surface.create();
        m_context->setShareContext(QOpenGLContext::globalShareContext());
        if (!m_context->create() || m_context->format().version() < qMakePair(3, 3) ||
            !m_context->makeCurrent(&m_surface))
            throw OpenGlUnavailable("the display offers no OpenGL 3.3 core context");
        m_context->doneCurrent();

        const std::scoped_lock lock(desk.mutex);
        m_thread.reset(QThread::create([this, &desk, number = ++desk.workerInCharge] {
            m_context->makeCurrent(&m_surface);
            RenderWorker(desk, number).run();
            m_context.reset();
        }));
        constexpr uint stackSize = 64 << 20; // Drivers' compilers recurse deeply on long expressions.
        m_thread->setStackSize(stackSize);
        m_context->moveToThread(m_thread.get());
        m_thread->start();
        desk.sinceSignOfLife.start();
        desk.wake.notify_all();
    }

    ~Worker() { m_thread->wait(); }

    QThread& thread() const { return *m_thread; }

private:
    QOffscreenSurface m_surface;
    std::unique_ptr<QOpenGLContext> m_context = std::make_unique<QOpenGLContext>();
    std::unique_ptr<QThread> m_thread;
};

RenderThread::RenderThread()
{
    m_desk.announceResults = [this] { Q_EMIT resultsReady(); };
    m_workers.emplace_back(m_desk);
    m_supervision.setInterval(noticeableMilliseconds / 2);
    connect(&m_supervision, &QTimer::timeout, this, &RenderThread::supervise);
}

RenderThread::~RenderThread()
{
    stop({});
    m_workers.clear();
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
    return std::ranges::all_of(m_workers, [&](const Worker& worker) { return worker.thread().wait(deadline); });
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
    m_workers.remove_if([](const Worker& worker) { return worker.thread().isFinished(); });
    if (relieve && m_workers.size() < mostWorkers) {
        try {
            QThread& stuck = m_workers.back().thread();
            m_workers.emplace_back(m_desk);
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
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setRenderableType(QSurfaceFormat::OpenGL);
    format.setOption(QSurfaceFormat::ResetNotification);
    QSurfaceFormat::setDefaultFormat(format);
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QCoreApplication::setAttribute(Qt::AA_DontCreateNativeWidgetSiblings);
}

} // namespace lambent
