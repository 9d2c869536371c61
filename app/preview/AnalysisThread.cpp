#include "preview/AnalysisThread.h"

#include "analysis/Checks.h"
#include "base/OpenGlUnavailable.h"
#include "platform/ProcessLimits.h"

namespace lambent {
namespace {

/// The window is drawn by the same driver, and has to wait for a slice to end.
Slicing slicingWith(const std::function<void(double)>& pause)
{
    return {0.02, 0.02, pause, pause};
}

} // namespace

AnalysisThread::~AnalysisThread()
{
    stop({});
}

bool AnalysisThread::stop(std::chrono::milliseconds patience)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_stopping = true;
    }
    m_wake.notify_all();
    return !m_thread || m_thread->thread().wait(QDeadlineTimer(patience));
}

void AnalysisThread::check(std::shared_ptr<const FrameRequest> request)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_check = std::move(request);
        ++m_checkRound;
    }
    wake();
}

void AnalysisThread::cancelCheck()
{
    const std::scoped_lock lock(m_mutex);
    m_check.reset();
    ++m_checkRound;
}

void AnalysisThread::plot(PlotRequest request)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_plot = std::move(request);
    }
    wake();
}

void AnalysisThread::run(Errand errand)
{
    {
        const std::scoped_lock lock(m_mutex);
        m_errand = std::move(errand);
    }
    wake();
}

void AnalysisThread::wake()
{
    try {
        if (!m_thread && !m_stopping)
            m_thread.emplace().start([this] { serve(); });
    } catch (const OpenGlUnavailable& problem) {
        Q_EMIT checked(
            {warning({}, QString("the lighting checks and plots cannot run: ") + problem.what(), "unchecked")});
    }
    m_wake.notify_all();
}

void AnalysisThread::serve()
{
    auto renderer = std::make_unique<Renderer>();
    std::optional<int> opening;
    while (true) {
        std::unique_lock lock(m_mutex);
        m_wake.wait(lock, [this] { return m_stopping || m_check || m_plot || m_errand; });
        if (m_stopping)
            return;
        // The others are being waited for, so the checks go last.
        const Errand errand = std::exchange(m_errand, {});
        const std::optional<PlotRequest> plot = errand ? std::nullopt : std::exchange(m_plot, std::nullopt);
        const auto check = plot || errand ? nullptr : std::exchange(m_check, nullptr);
        const int round = m_checkRound;
        lock.unlock();
        try {
            // Its caches would come to hold a second copy of every earlier scene's maps and meshes.
            if (check && opening && opening != check->opening) {
                renderer = std::make_unique<Renderer>();
                returnFreeMemory();
            }
            if (check)
                opening = check->opening;
            if (errand)
                errand(*renderer, untilStopped());
            else
                plot ? runPlot(*renderer, *plot) : runCheck(*renderer, *check, round);
        } catch (const GivenUp&) {
            continue;
        } catch (const std::bad_alloc&) {
            QMetaObject::invokeMethod(this, [this] {
                Q_EMIT checked(
                    {warning({}, "there is not enough memory for the lighting checks and plots", "unchecked")});
            });
        } catch (const ContextLost&) {
            return; // The picture's context has gone with it, and that is reported.
        }
    }
}

void AnalysisThread::runCheck(Renderer& renderer, const FrameRequest& request, int round)
{
    const Slicing slicing = slicingWith([&](double) {
        if (m_stopping || m_checkRound != round)
            throw GivenUp();
    });
    const Build build = renderer.build(request.snapshot);
    const Diagnostics found = build.canDraw()
                                  ? checkLighting(renderer, build, request.snapshot, request.view(), slicing)
                                  : Diagnostics();
    QMetaObject::invokeMethod(this, [this, found, round] {
        if (m_checkRound == round)
            Q_EMIT checked(found);
    });
}

Slicing AnalysisThread::untilStopped() const
{
    return slicingWith([this](double) {
        if (m_stopping)
            throw GivenUp();
    });
}

void AnalysisThread::runPlot(Renderer& renderer, const PlotRequest& request)
{
    const Slicing slicing = untilStopped();
    double reach = 0;
    for (const Snapshot& subject : request.subjects)
        reach = std::max(reach, reachOf(subject.scene, request.light));
    PlotResult result{request.kind};
    for (const Snapshot& subject : request.subjects) {
        try {
            Bench bench(renderer, renderer.build(subject), subject, slicing);
            result.plots.push_back(bench.build().canDraw()
                                       ? measurePlot(bench, subject.scene, request.light, request.kind, reach)
                                       : Plot());
        } catch (const Failure&) {
            result.plots.emplace_back();
        }
    }
    QMetaObject::invokeMethod(this, [this, result] { Q_EMIT plotted(result); });
}

} // namespace lambent
