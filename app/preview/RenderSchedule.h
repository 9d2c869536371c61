#pragma once

#include "preview/RenderMessages.h"

namespace lambent {

/// Decides what a RenderWorker does next, and what may interrupt it. It makes no GL call.
///
/// Each view goes through the phases Refining, Settling and Idle. Its first picture always reaches the window
/// unless the text changes, or a drag that brings a new view every few milliseconds would show nothing.
class RenderSchedule {
public:
    enum class Phase {
        Idle,     ///< There is nothing to draw.
        Refining, ///< Coarse pictures lead up to the full one, without a pause.
        Settling, ///< The antialiased picture follows if no request comes soon.
        Lost,     ///< The GL context is gone, and nothing will be drawn again.
    };
    enum class Wait { None, ForStillness, ForRequest };
    struct Step {
        int coarseness = 1;
        bool antialiased = false;

        bool operator==(const Step&) const = default;
    };

    Phase phase() const { return m_phase; }
    /// Empty if there is nothing to draw.
    std::optional<Step> nextStep() const;
    /// How long to wait for another request before that step.
    Wait waitFor(const FrameRequest& current) const;
    /// Whether the present view has had a picture.
    bool hasPicture() const { return m_progress != Progress::NoPicture; }
    /// Whether it is time to answer the user's questions about the picture.
    bool owesAnswers() const { return m_owesAnswers && hasPicture() && m_phase != Phase::Lost; }
    /// Whether the work on `current` should be given up for `waiting`.
    bool yieldsTo(const FrameRequest& waiting, const FrameRequest& current) const;

    /// The pictures so far are out of date.
    void beginView();
    /// The next step is a picture of that coarseness.
    void refine(int coarseness);
    /// The next step has been drawn. `finer` is the coarseness that follows, or 0 after the full picture.
    void finishStep(int finer, bool wantsAntialiasing);
    /// The picture of that step has been given to the window.
    void noteShown(Step step, const Questions& questions);
    void noteQuestionsChanged() { m_owesAnswers = true; }
    void noteAnswered();
    /// The program cannot draw this view.
    void stop() { enter(Phase::Idle); }
    void loseContext() { enter(Phase::Lost); }

private:
    /// What the window has been given of the present view.
    enum class Progress { NoPicture, PictureWithoutAnswers, Complete };

    void enter(Phase phase) { m_phase = m_phase == Phase::Lost ? m_phase : phase; }

    Phase m_phase = Phase::Idle;
    Progress m_progress = Progress::NoPicture;
    int m_coarseness = 1; ///< Of the next step while refining.
    bool m_owesAnswers = false;
};

} // namespace lambent
