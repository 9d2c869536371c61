#pragma once

#include "analysis/Plots.h"
#include "preview/GlThread.h"
#include "preview/RenderMessages.h"

#include <condition_variable>
#include <mutex>

namespace lambent {

struct PlotRequest {
    PlotKind kind = PlotKind::Falloff;
    int light = 0;
    std::vector<Snapshot> subjects;
};

struct PlotResult {
    PlotKind kind = PlotKind::Falloff;
    std::vector<Plot> plots; ///< One for each subject.
};

/// Runs experiments on a thread and context of its own, so that the picture never waits for one. Neither is
/// made before it is needed. A request replaces a waiting one of its kind.
class AnalysisThread : public QObject {
    Q_OBJECT
public:
    ~AnalysisThread() override;

    void check(std::shared_ptr<const FrameRequest> request);
    /// No answer to an earlier check() will come.
    void cancelCheck();
    void plot(PlotRequest request);
    /// An errand is any other work for this thread. It hands on its results itself. It must not let a Failure
    /// through.
    using Errand = std::function<void(Renderer&, const Slicing&)>;
    void run(Errand errand);

    /// See RenderThread::stop().
    bool stop(std::chrono::milliseconds patience);

Q_SIGNALS:
    void checked(const lambent::Diagnostics& warnings);
    void plotted(const lambent::PlotResult& result);

private:
    struct GivenUp {};

    Slicing untilStopped() const;
    void wake();
    void serve();
    void runCheck(Renderer& renderer, const FrameRequest& request, int round);
    void runPlot(Renderer& renderer, const PlotRequest& request);

    std::mutex m_mutex;
    std::condition_variable m_wake;
    std::shared_ptr<const FrameRequest> m_check;
    std::optional<PlotRequest> m_plot;
    Errand m_errand;
    std::atomic<int> m_checkRound = 0;
    std::atomic<bool> m_stopping = false;
    std::optional<GlThread> m_thread;
};

} // namespace lambent
