#include "preview/Inspection.h"

namespace lambent {

void Inspection::ask(const std::function<void(Questions&)>& change)
{
    const Questions before = m_questions;
    change(m_questions);
    m_questions.subtracts = m_questions.pinned && m_reading.comparison == Comparison::Difference;
    if (!m_questions.probe) {
        m_questions.probeDetails = {};
        m_trail.clear();
    }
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

void Inspection::probeAt(std::optional<QPointF> point, const QString& focus)
{
    m_trail.clear();
    ask([&](Questions& questions) {
        const auto& shown = questions.variable;
        const bool showsTarget = shown && shown->subject == VariableChoice::Subject::Target;
        questions.probe = point;
        questions.probeDetails =
            showsTarget ? ProbeRequest{{{}, shown->pass, shown->name}} : ProbeRequest{.focus = focus};
    });
}

void Inspection::follow(const Spot& spot, bool showsTarget)
{
    if (m_questions.probe)
        m_trail.push_back(m_questions);
    m_reading.iteration = {};
    ask([&](Questions& questions) {
        questions.probe = spot.at;
        questions.probeDetails = {spot};
        if (showsTarget)
            questions.variable = {
                .name = spot.target, .subject = VariableChoice::Subject::Target, .pass = spot.pass};
        else if (questions.variable && questions.variable->subject == VariableChoice::Subject::Target)
            questions.variable.reset();
    });
}

void Inspection::goBack()
{
    const Questions earlier = m_trail.back();
    m_trail.pop_back();
    m_reading.iteration = {};
    ask([&earlier](Questions& questions) {
        questions.probe = earlier.probe;
        questions.probeDetails = earlier.probeDetails;
        questions.variable = earlier.variable;
    });
}

void Inspection::leaveCode()
{
    m_reading.iteration = {};
    m_reading.arrows.clear();
    ask([](Questions& questions) {
        questions.probe.reset();
        questions.variable.reset();
        questions.buffer.clear();
    });
}

void Inspection::dropUnasked()
{
    if (!m_questions.probe) {
        m_answers.trace.reset();
        m_answers.layers.clear();
        m_answers.layer.reset();
    }
    if (m_questions.buffer.isEmpty())
        m_answers.table.reset();
    if (!m_questions.variable)
        m_answers.variable.reset();
    if (!m_questions.marksOddPixels)
        m_answers.oddPixels.reset();
    if (!m_questions.pinned)
        m_answers.pinned = m_answers.present = {};
    if (!m_questions.subtracts)
        m_answers.difference.reset();
    if (!m_questions.isInspecting())
        m_answers.trouble.clear();
}

std::optional<Moment> Inspection::moment(Stage stage) const
{
    const Trace* trace = m_answers.trace.get();
    const IterationChoice choice = stage == m_reading.stage ? m_reading.iteration : IterationChoice();
    if (trace && trace->isHit && stage == Stage::Fragment)
        return Moment(trace->run, choice);
    if (trace && trace->surface && stage == Stage::Vertex && !trace->surface->corners.empty())
        return Moment(
            trace->surface->corners[static_cast<size_t>(m_reading.corner) % trace->surface->corners.size()].run,
            choice);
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
