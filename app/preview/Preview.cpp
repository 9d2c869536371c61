#include "preview/Preview.h"

#include "document/Recovery.h"
#include "scene/Pose.h"

namespace lambent {

using namespace std::chrono_literals;

namespace {

std::vector<UniformValues> uniformsOf(const Scene& scene)
{
    std::vector<UniformValues> all;
    forEachProgram(scene,
                   [&all](const ProgramPlace&, const Program& program) { all.push_back(program.uniforms); });
    return all;
}

qsizetype sketchBuffersOf(const BuildReport& build)
{
    return std::ranges::count_if(build.programs, isSketchBuffer, &ProgramReport::name);
}

} // namespace

Preview::Preview(Document& document, std::optional<Snapshot> expected) : m_document(document)
{
    m_nextFrame.setSingleShot(true);
    m_nextFrame.setTimerType(Qt::PreciseTimer);
    m_typing.setSingleShot(true);
    m_typing.setInterval(700ms);

    connect(&document, &Document::opened, this, &Preview::startOver);
    connect(&document, &Document::changed, this, &Preview::update);
    connect(&document, &Document::typed, &m_typing, qOverload<>(&QTimer::start));
    connect(&m_typing, &QTimer::timeout, this, &Preview::updateProblems);
    connect(&m_texts, &TextSupply::changed, this, &Preview::update);
    connect(&m_clock, &Clock::changed, this, &Preview::update);
    connect(&m_inspection, &Inspection::questionsChanged, this, &Preview::update);
    connect(&m_watch, &LightingWatch::finished, this, [this] {
        updateProblems();
        noteIfAtRest();
    });
    connect(&m_nextFrame, &QTimer::timeout, this, [this] {
        m_mouse.isNew &= !m_frame.hasNewClick;
        m_clock.tick();
    });
    connect(&m_thread, &RenderThread::resultsReady, this, &Preview::collect, Qt::QueuedConnection);
    connect(&m_thread, &RenderThread::activityChanged, this, &Preview::activityChanged);
    if (expected)
        m_thread.request({.snapshot = std::move(*expected),
                          .size = {32, 32},
                          .animating = true,
                          .opening = FrameRequest::notYetOpen});
}

void Preview::setHeld(bool held)
{
    if (m_state != State::Lost)
        setState(held ? State::Held : State::Running);
}

void Preview::setState(State state)
{
    if (std::exchange(m_state, state) == state)
        return;
    if (state != State::Running) {
        m_frame = {};
        m_build = m_goodBuild = {};
        m_watch.setSubject({});
        m_inspection.setAnswers({});
        updateReads();
        Q_EMIT frameChanged();
    }
    Q_EMIT stateChanged();
    update();
}

std::shared_future<bool> Preview::safeguard()
{
    m_document.journal().setRendering(true);
    return keepUnsavedWork(m_document);
}

bool Preview::stop(std::chrono::milliseconds patience)
{
    m_frame = {};
    const bool analysisStopped = m_analysis.stop(patience);
    return m_thread.stop(patience) && analysisStopped;
}

void Preview::setSize(QSize pixels)
{
    const QSize before = std::exchange(m_size, pixels);
    if (before != pixels)
        before.isValid() ? update() : submit(); // The window's first paint is still to come, and takes as long.
}

void Preview::setMouse(Mouse mouse)
{
    // A click lasts for one frame, and must not be missed.
    const bool clicks = mouse.isDown && !m_mouse.isDown;
    mouse.isNew = clicks || (m_mouse.isNew && (m_clock.isRunning() || !m_frame.hasNewClick));
    m_frame.hasNewClick &= !clicks;
    mouse.presses += clicks ? 1 : 0;
    if (!m_reads.has("mouse.hover"))
        mouse.hover = m_mouse.hover;
    if (!m_reads.has("mouse.drag"))
        mouse = {mouse.hover};
    if (std::exchange(m_mouse, mouse) != mouse)
        update();
}

const BuildReport& Preview::bound() const
{
    const bool lacksInputs = std::ranges::any_of(m_build.programs, [](const ProgramReport& program) {
        return std::ranges::count(program.source->inputs, glsl::InputKind::Varying, &glsl::Input::kind) > 0;
    });
    return hasPicture() && !lacksInputs ? m_goodBuild : m_build;
}

void Preview::presented()
{
    // Without a display's own pace, as under a software renderer, nothing else would hold it to 60 a second.
    if (m_clock.isRunning() && !m_nextFrame.isActive())
        m_nextFrame.start(std::max(0ms, 16ms - std::chrono::milliseconds(m_sinceSubmit.elapsed())));
}

bool Preview::reads(const QString& uniform) const
{
    if (uniform == "lambentSky" && (m_reads.samplesCubeMap || m_document.scene().environment.background))
        return true;
    return !hasPicture() || m_reads.has(uniform);
}

bool Preview::readsAny(const QStringList& uniforms) const
{
    return uniforms.isEmpty() ||
           std::ranges::any_of(uniforms, [this](const QString& uniform) { return reads(uniform); });
}

void Preview::startOver()
{
    ++m_opening;
    m_build = {};
    m_faults.clear();
    m_watch.setSubject({});
    m_inspection.leaveCode();
    setHeld(false);
    m_typing.stop();
    m_mouse = {};
    m_start = QDateTime::currentDateTime();
    m_clock.seek(0);
    m_clock.setPlaying(true);
    update();
}

/// One edit can change several things; they go to the renderer together, as soon as it is over.
void Preview::update()
{
    if (!std::exchange(m_submitQueued, true))
        QMetaObject::invokeMethod(this, &Preview::submit, Qt::QueuedConnection);
}

bool Preview::dependsOnTime() const
{
    const auto readsTime = [](const ProgramReport& program) { return program.source->reads.has("time"); };
    return m_state == State::Running && m_goodBuild.source &&
           (std::ranges::any_of(m_goodBuild.programs, readsTime) || sketchBuffersOf(m_goodBuild) > 0 ||
            m_frame.report.stepsFrames || moves(m_document.scene()) ||
            playsAnimation(m_document.scene(), m_document.assets().assets()));
}

void Preview::submit()
{
    const Scene& scene = m_document.scene();
    if (!std::exchange(m_keepsFrames, keepsFrames(scene)) && m_keepsFrames)
        m_clock.seek(0); // Otherwise it would have to be stepped through all the time so far.
    m_clock.setMatters(dependsOnTime());
    const bool wasRunning = std::exchange(m_running, m_clock.isRunning());
    m_submitQueued = false;
    m_sinceSubmit.start();
    const std::shared_future<bool> safeguarded = safeguard();
    if (m_state != State::Running) {
        m_thread.request({.opening = FrameRequest::nothingOpen}); // Ends the work on what was open before.
        updateProblems();
        return;
    }
    m_thread.request({m_texts.takeSnapshot(), m_size, m_clock.seconds(), m_clock.isRunning(), m_opening,
                      safeguarded, m_mouse, m_start, m_document.inferredBindings().round(),
                      m_document.arrival().pending(), m_inspection.questions()});
    if (m_clock.isRunning() && !wasRunning) // Nothing has changed yet, so no frame would come to set it going.
        presented();
    if (uniformsOf(scene) != m_readsUniforms)
        updateReads();
}

void Preview::collect()
{
    RenderResults results = m_thread.takeResults();
    if (results.contextLost)
        setState(State::Lost);
    if (results.opening != m_opening || m_state != State::Running)
        return;
    if (results.faults)
        m_faults = *results.faults;
    if (results.build)
        adoptBuild(results);
    if (results.fittedLights && results.bindingRound == m_document.inferredBindings().round() &&
        m_goodBuild.source)
        m_document.arrival().adoptFittedLights(m_goodBuild, *results.fittedLights);
    if (results.frame) {
        const bool steppedBefore = std::exchange(m_frame, std::move(*results.frame)).report.stepsFrames;
        m_clock.setStepsFrames(m_frame.report.stepsFrames);
        if (m_frame.report.stepsFrames != steppedBefore)
            update();
        if (!m_frame.canvas)
            m_inspection.setAnswers({});
        Q_EMIT frameChanged();
    }
    if (results.answers)
        m_inspection.setAnswers(std::move(*results.answers));
    if (results.drawn && results.drawn->snapshot.scrub.places.empty())
        m_watch.setSubject(results.drawn);
    if (results.finished)
        updateProblems();
    if (results.finished && !m_faults.empty()) // There may be no new frame to keep an animation going.
        presented();
    noteIfAtRest();
}

void Preview::noteIfAtRest()
{
    if (!m_submitQueued && m_thread.isIdle() && !m_clock.isRunning() && !m_watch.isPending())
        m_document.journal().setRendering(false);
}

void Preview::adoptBuild(const RenderResults& results)
{
    const bool first = !m_build.source;
    m_build = *results.build;
    m_builtSources = results.builtSources;
    if (m_build.refusesScrub)
        m_texts.compileEachStep();
    if (results.goodBuild && !first && sketchBuffersOf(*results.goodBuild) > sketchBuffersOf(m_goodBuild))
        m_clock.seek(0); // A new buffer begins at its frame 0.
    if (results.goodBuild || first)
        m_goodBuild = results.goodBuild.value_or(BuildReport());
    if (results.goodBuild && results.bindingRound == m_document.inferredBindings().round()) {
        m_document.arrival().noteBuild(m_goodBuild);
        m_document.inferredBindings().adopt(m_goodBuild);
    }
    updateReads();
    const auto isComplete = [](const ProgramReport& program) {
        return !hasErrors(program.source->diagnostics);
    };
    QStringList files = m_build.files();
    for (const Pass& pass : m_document.scene().passes) // Those that are switched off keep their tabs.
        files << lastStageFirst(pass.program.shaders);
    files.removeDuplicates();
    m_document.useFiles(files, std::ranges::all_of(m_build.programs, isComplete));
    if (dependsOnTime() != m_clock.matters())
        update();
}

void Preview::updateReads()
{
    m_readsUniforms = uniformsOf(m_document.scene());
    m_reads = m_goodBuild.source ? m_goodBuild.readsIn(m_document.scene()) : glsl::Reads();
    Q_EMIT interfaceChanged();
}

void Preview::updateProblems()
{
    Diagnostics problems = m_build.diagnostics;
    merge(problems, m_faults);
    merge(problems, m_frame.report.diagnostics);
    merge(problems, m_document.diagnostics());
    problems = placedAtKeys(std::move(problems), m_document.saved().keys());
    const bool outOfDate = hasFault();
    if (!outOfDate)
        merge(problems, m_watch.warnings());
    // Half-typed code is always wrong, so news of errors waits for a pause. News that they are gone does not.
    if ((m_typing.isActive() && outOfDate) || (problems == m_problems && outOfDate == m_outOfDate))
        return;
    m_problems = problems;
    m_outOfDate = outOfDate;
    Q_EMIT problemsChanged();
}

} // namespace lambent
