#include "preview/Inspection.h"

namespace lambent {

void Inspection::ask(const std::function<void(Questions&)>& change)
{
    const Questions before = m_questions;
    change(m_questions);
    m_questions.subtracts = m_questions.pinned && m_reading.comparison == Comparison::Difference;
    if (m_questions == before)
        return;
    m_answers.trouble.clear();
    dropUnasked();
    Q_EMIT questionsChanged();
    Q_EMIT changed();
}

void Inspection::read(const std::function<void(Reading&)>& change)
{
    const Reading before = m_reading;
    change(m_reading);
    ask([](Questions&) {});
    if (m_reading != before)
        Q_EMIT changed();
}

void Inspection::setAnswers(Answers answers)
{
    const std::vector<int> before = scopes();
    const auto rank = std::ranges::find(before, m_reading.iteration.scope) - before.begin();
    m_answers = std::move(answers);
    // An edit moves the sites, but seldom adds a loop.
    if (const std::vector<int> now = scopes(); rank < std::ssize(before) && rank < std::ssize(now))
        m_reading.iteration.scope = now[static_cast<size_t>(rank)];
    if (m_answers.probeMissed && m_answers.asked.probe == m_questions.probe)
        ask([](Questions& questions) { questions.probe.reset(); });
    dropUnasked();
    Q_EMIT changed();
}

std::vector<int> Inspection::scopes() const
{
    std::vector<int> found;
    const auto shown = m_reading.iteration.scope >= 0 ? moment(m_reading.stage) : std::nullopt;
    for (int site = 0; shown && site < std::ssize(shown->run().code->sites); ++site)
        if (shown->run().code->sites[static_cast<size_t>(site)].kind == glsl::Site::Kind::Iteration)
            found.push_back(site);
    return found;
}

void Inspection::leaveCode()
{
    m_reading.iteration = {};
    m_reading.arrows.clear();
    ask([](Questions& questions) {
        questions.probe.reset();
        questions.variable.reset();
    });
}

void Inspection::dropUnasked()
{
    if (!m_questions.probe)
        m_answers.trace.reset();
    if (!m_questions.variable)
        m_answers.variable.reset();
    if (!m_questions.marksOddPixels)
        m_answers.oddPixels.reset();
    if (!m_questions.pinned)
        m_answers.pinned = m_answers.present = {};
    if (!m_questions.subtracts)
        m_answers.difference.reset();
    if (m_questions == Questions())
        m_answers.trouble.clear();
}

std::optional<Moment> Inspection::moment(Stage stage) const
{
    const Trace* trace = m_answers.trace.get();
    const IterationChoice choice = stage == m_reading.stage ? m_reading.iteration : IterationChoice();
    if (trace && trace->isHit && stage == Stage::Fragment)
        return Moment(trace->run, choice);
    if (trace && trace->surface && stage == Stage::Vertex && !trace->surface->corners.empty())
        return Moment(trace->surface->corners[static_cast<size_t>(m_reading.corner)].run, choice);
    return std::nullopt;
}

void Inspection::stepIteration(const Location& near, int step)
{
    for (const Stage stage : {Stage::Fragment, Stage::Vertex}) {
        const auto shown = moment(stage);
        const int scope = shown ? shown->scopeNear(near.file, near.line) : -1;
        if (scope < 0)
            continue;
        return read([&](Reading& reading) {
            reading.stage = stage;
            reading.iteration = {
                scope, std::clamp(shown->iterationOf(scope) + step, 0, shown->iterationCount(scope) - 1)};
        });
    }
}

} // namespace lambent
