#pragma once

#include "pacing/Refinement.h"
#include "preview/FrameInspector.h"
#include "preview/RenderDesk.h"
#include "preview/RenderSchedule.h"

namespace lambent {

/// Serves a desk's requests, on the thread and with the context that it is made on. It builds the programs,
/// draws what its RenderSchedule asks for, and falls back on the last program that worked.
class RenderWorker {
public:
    RenderWorker(RenderDesk& desk, int number);

    /// Until it is told to stop, or another has been put in charge.
    void run();

private:
    /// Thrown between two slices.
    struct GivenUp {};
    /// A picture that was begun as a quick one needs more iterations than that allows.
    struct LoopWoke {};

    struct Candidate {
        Build build;
        Refinement refinement;
        std::shared_ptr<const FrameRequest> origin;
        bool shown = false; ///< It has given a picture, if only a coarse one.
    };
    struct Shown {
        View view;
        std::shared_ptr<Canvas> canvas;
    };

    bool isDismissed() const { return m_desk.stopping || m_desk.workerInCharge != m_number; }
    /// Waits for a request, or for the time of the next step. False when dismissed.
    bool await(std::optional<FrameRequest>& request);
    void take(FrameRequest request);
    void compile();
    void fit();
    void prove();
    void inheritProven();
    void plan();
    void drawUntilShown();
    /// Returns whether the picture was shown.
    bool drawStep(RenderSchedule::Step step);
    void answer();
    void fallBack(const Diagnostic& fault);
    void pause(double done);
    void catchUp(double done);
    std::shared_ptr<Canvas> freeCanvas();
    void publish(const std::function<void(RenderResults&)>& update, bool moreFollows = false);

    Candidate& drawn() { return m_faulty ? m_proven : m_latest; }

    RenderDesk& m_desk;
    int m_number;
    RenderSchedule m_schedule;
    Renderer m_renderer;
    Slicing m_slicing;
    FrameInspector m_inspector{m_renderer, m_slicing};
    std::shared_ptr<const FrameRequest> m_current;
    Candidate m_latest; ///< The newest that compiled.
    Candidate m_proven; ///< The newest that gave a whole picture, or a coarse one and no fault.
    TargetHistory m_history;
    FrameTimes m_times;
    bool m_builds = false;        ///< The present text has given a program.
    bool m_faulty = false;        ///< m_latest has failed to draw the present view.
    std::optional<Shown> m_shown; ///< The best picture of the present view so far.
    Build m_finishedWith;         ///< What has drawn the present view to the end.
};

} // namespace lambent
