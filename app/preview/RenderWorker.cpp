#include "preview/RenderWorker.h"

#include "base/OpenGlUnavailable.h"
#include "base/Stopwatch.h"

namespace lambent {
namespace {

using Phase = RenderSchedule::Phase;
using Wait = RenderSchedule::Wait;

constexpr std::chrono::milliseconds stillness(200);

// The window is drawn by the same driver, and has to wait for a slice to end.
constexpr double sliceSeconds = 0.004;
constexpr double wholeSeconds = 0.1;
// Slices double what everyday lighting takes, so after one slow frame it would never look quick enough again.
constexpr double everydayWholeSeconds = 0.3;

} // namespace

RenderWorker::RenderWorker(RenderDesk& desk, int number)
    : m_desk(desk), m_number(number),
      m_slicing{sliceSeconds, wholeSeconds, [this](double done) { pause(done); },
                [this](double done) { catchUp(done); }},
      m_current(std::make_shared<const FrameRequest>(FrameRequest{.opening = FrameRequest::nothingOpen}))
{
}

void RenderWorker::run()
{
    for (std::optional<FrameRequest> request; await(request);) {
        try {
            if (request && m_schedule.phase() != Phase::Lost)
                take(std::move(*request));
            // A request that has changed nothing starts the wait for stillness over.
            if (m_schedule.phase() == Phase::Refining || !request)
                drawUntilShown();
            if (m_schedule.owesAnswers())
                answer();
        } catch (const GivenUp&) {
            continue;
        } catch (const ContextLost&) {
            m_schedule.loseContext();
        }
        publish([this](RenderResults& results) {
            results.finished = true;
            results.contextLost = m_schedule.phase() == Phase::Lost;
            if (m_schedule.hasPicture() && m_builds && !m_faulty)
                results.drawn = m_current;
            m_desk.busy = m_schedule.nextStep().has_value();
        });
    }
    const std::scoped_lock lock(m_desk.mutex);
    if (m_desk.workerInCharge == m_number) { // They need a context to be destroyed.
        m_desk.results = {};
        m_desk.canvases.clear();
    }
}

bool RenderWorker::await(std::optional<FrameRequest>& request)
{
    std::unique_lock lock(m_desk.mutex);
    // A frame that replaced one that the window has not had time to take would only have slowed it further.
    const auto called = [this] {
        return isDismissed() ||
               (m_desk.waiting && (!m_desk.results.frame || !m_desk.waiting->hasSameText(*m_current)));
    };
    if (const Wait wait = m_schedule.waitFor(*m_current); wait != Wait::None && !called()) {
        m_desk.sinceStart.invalidate();
        if (wait == Wait::ForStillness)
            m_desk.wake.wait_for(lock, stillness, called);
        else
            m_desk.wake.wait(lock, called);
    }
    if (isDismissed())
        return false;
    request = std::exchange(m_desk.waiting, std::nullopt);
    if (request || !m_desk.sinceStart.isValid())
        m_desk.sinceStart.start();
    m_desk.sinceSignOfLife.start();
    m_desk.busy = true;
    m_desk.done = 0;
    return true;
}

void RenderWorker::take(FrameRequest request)
{
    const auto previous = std::exchange(m_current, std::make_shared<const FrameRequest>(std::move(request)));
    const bool newText = !previous->hasSameText(*m_current);
    const bool newView = !previous->hasSameView(*m_current);
    {
        const std::scoped_lock lock(m_desk.mutex);
        m_desk.taken = m_current;
        m_desk.compiling |= newText;
    }
    if (newText && m_current->safeguarded.valid())
        m_current->safeguarded.wait();

    if (previous->opening != m_current->opening) {
        m_latest = {};
        m_proven = {};
        m_history = {};
    }
    if (newView)
        m_finishedWith = {};
    const Build before = m_latest.build;
    if (newText)
        compile();
    if (m_current->questions == Questions())
        m_inspector.forget();
    if ((newText && m_builds) || previous->questions != m_current->questions)
        m_schedule.noteQuestionsChanged();
    if (m_current->arrival && m_builds)
        return fit();
    // A fault is found again after any edit, since its line may have moved.
    if (newView || (newText && m_faulty) || !m_latest.build.runsLike(before)) {
        m_faulty = false;
        plan();
    }
    pause(0);
}

/// The software renderer does most of its compiling later, at the first draw.
void RenderWorker::compile()
{
    if (m_latest.shown && !m_faulty)
        prove();
    const Stopwatch stopwatch;
    const int compilesBefore = m_renderer.counts().compiles;
    const Build build = m_renderer.build(m_current->snapshot);
    if (build.canDraw() && m_renderer.counts().compiles > compilesBefore) {
        m_times.compile = stopwatch.seconds();
        m_latest.refinement.pace().compileSeconds = 0;
    }
    m_builds = build.canDraw();
    publish(
        [&](RenderResults& results) {
            results.build = build.report;
            results.builtSources = m_current->snapshot.sources;
            if (build.canDraw()) {
                results.goodBuild = build.report;
                results.bindingRound = m_current->bindingRound;
                results.fittedLights.reset();
            }
        },
        m_builds && m_current->arrival); // With the lights, or the document would ask for those a second time.
    if (build.canDraw()) {
        m_latest.shown &= m_latest.build.runsLike(build);
        m_latest.build = build;
        m_latest.origin = m_current;
    } else if (m_faulty || !m_latest.build.canDraw()) {
        inheritProven();
        m_latest = m_proven;
    }
}

/// The document answers with a new request, which is drawn.
void RenderWorker::fit()
{
    m_schedule.beginView();
    m_shown.reset();
    const Stopwatch stopwatch;
    Snapshot snapshot = m_current->snapshot;
    const glsl::ProgramSource& source = *m_latest.build.report.source;
    if (isForeign(source) && m_current->arrival != Arrival::Alone)
        fitScene(snapshot.scene, source, *m_current->arrival);
    if (isForeign(source))
        snapshot.scene.lights = fitLights(m_renderer, m_latest.build, snapshot, *m_current->arrival, m_slicing);
    m_times.compile += stopwatch.seconds(); // Nearly all of it is the first draw's.
    publish([&](RenderResults& results) {
        results.bindingRound = m_current->bindingRound;
        results.fittedLights = snapshot.scene.lights;
    });
}

void RenderWorker::prove()
{
    m_proven = m_latest;
    const std::scoped_lock lock(m_desk.mutex);
    if (!isDismissed())
        m_desk.proven = m_proven.origin;
}

void RenderWorker::inheritProven()
{
    std::unique_lock lock(m_desk.mutex);
    const auto proven = m_desk.proven;
    lock.unlock();
    if (!m_proven.build.canDraw() && proven && proven->opening == m_current->opening)
        m_proven = {.build = m_renderer.build(proven->snapshot), .origin = proven};
}

void RenderWorker::plan()
{
    Candidate& candidate = drawn();
    m_schedule.beginView();
    m_shown.reset();
    if (candidate.build.canDraw() && !m_current->size.isEmpty()) {
        m_schedule.refine(candidate.refinement.first(candidate.build.main(), m_current->size));
        return;
    }
    publish([this](RenderResults& results) {
        results.frame = {.scene = m_current->snapshot.scene, .time = m_current->time, .size = m_current->size};
        if (!m_faulty)
            results.faults.emplace();
    });
}

void RenderWorker::drawUntilShown()
{
    while (const auto step = m_schedule.nextStep()) {
        try {
            if (drawStep(*step))
                return;
        } catch (const LoopWoke&) {
            drawn().refinement.guessCost();
            m_schedule.refine(Refinement::trial);
        } catch (const Failure& failure) {
            fallBack(failure.diagnostic());
        } catch (const std::bad_alloc&) {
            fallBack(error({}, "there is not enough memory to draw this scene", "limit"));
        }
    }
}

bool RenderWorker::drawStep(RenderSchedule::Step step)
{
    Candidate& candidate = drawn();
    const auto [coarseness, antialiased] = step;
    Frame frame{freeCanvas(), m_current->snapshot.scene, m_current->time, m_current->size, {},
                coarseness,   m_current->mouse.isNew};
    // What antialiasing takes must not make the next quick picture look slow.
    constexpr double antialiasingCost = 2.5;
    Pace& pace = candidate.refinement.pace();
    if (pace.compileSeconds) // Spent on a picture that was given up, so no part of this one's time.
        m_times.compile += std::exchange(*pace.compileSeconds, 0);
    Pace sampled = pace;
    sampled.cost = {antialiasingCost * pace.cost.mean, antialiasingCost * pace.cost.dense};
    m_slicing.wholeSeconds =
        antialiased || candidate.refinement.mayBeSlow() ? wholeSeconds : everydayWholeSeconds;
    View view = m_current->view();
    view.antialiased = antialiased;
    view.coarseness = coarseness;
    const Stopwatch stopwatch;
    Slicing slicing = m_slicing;
    if (!candidate.refinement.mayBeSlow() && coarseness != Refinement::trial)
        slicing.pause = [&](double done) { candidate.refinement.mayBeSlow() ? throw LoopWoke() : pause(done); };
    frame.report = m_renderer.draw(
        {candidate.build, m_current->snapshot, view, slicing, antialiased ? sampled : pace, m_history},
        *frame.canvas);

    frame.counts = m_renderer.counts();
    if (!antialiased) {
        const double compiling = std::exchange(pace.compileSeconds, std::nullopt).value_or(0);
        m_times = {m_times.compile + compiling,
                   std::min(frame.report.seconds.value_or(m_times.draw), stopwatch.seconds() - compiling),
                   coarseness > 1};
    }
    frame.times = m_times;

    const int finer = antialiased ? 0 : candidate.refinement.after(coarseness);
    m_schedule.finishStep(finer, frame.report.hasEdges);
    frame.refined = !m_schedule.nextStep();
    if (finer > 0 && !candidate.refinement.takesLong(finer))
        return false;

    m_schedule.noteShown(step, m_current->questions);
    m_shown = {view, frame.canvas};
    m_finishedWith = frame.refined ? candidate.build : Build();
    candidate.shown = true;
    if (finer == 0 && !m_faulty)
        prove();
    publish([&](RenderResults& results) {
        results.frame = std::move(frame);
        if (!m_faulty)
            results.faults.emplace();
        m_desk.compiling = false;
    });
    return true;
}

void RenderWorker::answer()
{
    if (m_current->questions != Questions()) {
        Candidate& candidate = drawn();
        Answers answers = m_inspector.answer(m_current->questions,
                                             {candidate.build, m_current->snapshot, m_shown->view,
                                              *m_shown->canvas, candidate.refinement.pace(), m_history});
        answers.fitsText = m_builds && !m_faulty;
        publish([&answers](RenderResults& results) { results.answers = std::move(answers); });
    }
    m_schedule.noteAnswered();
}

/// To the last program that worked; or, if that is the one that failed, to its last picture.
void RenderWorker::fallBack(const Diagnostic& fault)
{
    m_schedule.stop();
    if (std::exchange(m_faulty, true))
        return;
    publish([&fault](RenderResults& results) {
        results.faults = {fault};
        results.finished = true;
    });
    inheritProven();
    if (!m_proven.build.canDraw() ||
        (!m_proven.build.runsLike(m_latest.build) && !m_proven.build.runsLike(m_finishedWith)))
        plan();
}

void RenderWorker::pause(double done)
{
    const std::scoped_lock lock(m_desk.mutex);
    if (isDismissed())
        throw GivenUp();
    m_desk.done = done;
    m_desk.sinceSignOfLife.start();
    if (m_desk.waiting && m_schedule.yieldsTo(*m_desk.waiting, *m_current))
        throw GivenUp();
}

void RenderWorker::catchUp(double done)
{
    pause(done);
    const std::scoped_lock lock(m_desk.mutex);
    if (m_desk.waiting && m_desk.waiting->time != m_current->time)
        throw GivenUp();
}

std::shared_ptr<Canvas> RenderWorker::freeCanvas()
{
    // The window lets go of a frame before it next takes the lock, which orders its use before ours.
    const std::scoped_lock lock(m_desk.mutex);
    if (isDismissed())
        throw GivenUp();
    auto& canvases = m_desk.canvases;
    const auto idle = std::ranges::find(canvases, 1, &std::shared_ptr<Canvas>::use_count);
    return idle != canvases.end() ? *idle : canvases.emplace_back(std::make_shared<Canvas>());
}

void RenderWorker::publish(const std::function<void(RenderResults&)>& update, bool moreFollows)
{
    {
        const std::scoped_lock lock(m_desk.mutex);
        if (isDismissed())
            return;
        if (m_desk.results.opening != m_current->opening)
            m_desk.results = {.opening = m_current->opening};
        update(m_desk.results);
    }
    if (!moreFollows)
        m_desk.announceResults();
}

} // namespace lambent
