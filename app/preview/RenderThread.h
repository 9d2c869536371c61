#pragma once

#include "preview/GlThread.h"
#include "preview/RenderDesk.h"

#include <QTimer>

#include <list>

namespace lambent {

/// Runs the renderer on a thread and GL context of its own. A request replaces any that is still waiting.
/// Nothing can interrupt a driver's compiler, so a worker that is stuck in it while newer text waits is left to
/// finish alone, and a fresh one takes over.
class RenderThread : public QObject {
    Q_OBJECT
public:
    /// Throws OpenGlUnavailable.
    RenderThread();
    /// Waits for every worker. Every Frame must have been let go by now.
    ~RenderThread() override;

    void request(FrameRequest request);
    RenderResults takeResults();

    /// Whether everything that was asked for has been drawn.
    bool isIdle();
    const Activity& activity() const { return m_activity; }

    /// Ends the rendering for good. False if the driver is still holding a worker after `patience`.
    bool stop(std::chrono::milliseconds patience);

Q_SIGNALS:
    /// Emitted on a worker's thread.
    void resultsReady();
    void activityChanged();

private:
    /// Throws OpenGlUnavailable.
    void putNewWorkerInCharge();

    void supervise();

    RenderDesk m_desk;
    std::list<GlThread> m_workers; ///< The last is in charge.
    QTimer m_supervision;
    Activity m_activity;
};

/// Call before the QApplication is made.
void prepareOpenGl();

} // namespace lambent
