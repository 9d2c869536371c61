#include "preview/RenderSchedule.h"

namespace lambent {

std::optional<RenderSchedule::Step> RenderSchedule::nextStep() const
{
    if (m_phase == Phase::Refining)
        return Step{m_coarseness};
    return m_phase == Phase::Settling ? std::optional(Step{1, true}) : std::nullopt;
}

RenderSchedule::Wait RenderSchedule::waitFor(const FrameRequest& current) const
{
    if (m_phase == Phase::Refining)
        return Wait::None;
    // An animation's next frame is on its way, and antialiasing this one would only delay it.
    return m_phase == Phase::Settling && !current.animating ? Wait::ForStillness : Wait::ForRequest;
}

bool RenderSchedule::yieldsTo(const FrameRequest& waiting, const FrameRequest& current) const
{
    return !waiting.hasSameText(current) || (hasPicture() && waiting.questions != current.questions) ||
           (m_progress == Progress::Complete && !waiting.hasSameView(current));
}

void RenderSchedule::beginView()
{
    m_progress = Progress::NoPicture;
    enter(Phase::Idle);
}

void RenderSchedule::refine(int coarseness)
{
    m_coarseness = coarseness;
    enter(Phase::Refining);
}

void RenderSchedule::finishStep(int finer, bool wantsAntialiasing)
{
    if (m_phase == Phase::Refining && finer > 0)
        refine(finer);
    else
        enter(m_phase == Phase::Refining && wantsAntialiasing ? Phase::Settling : Phase::Idle);
}

void RenderSchedule::noteShown(Step step, const Questions& questions)
{
    // Antialiasing changes nothing that is measured, but a pinned picture must be as smooth as the one beside
    // it.
    m_owesAnswers |= !step.antialiased || questions.pinned;
    m_progress =
        std::max(m_progress, questions == Questions() ? Progress::Complete : Progress::PictureWithoutAnswers);
}

void RenderSchedule::noteAnswered()
{
    m_owesAnswers = false;
    m_progress = Progress::Complete;
}

} // namespace lambent
