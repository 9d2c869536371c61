#include "preview/FrameInspector.h"

#include "preview/Lens.h"

namespace lambent {

Answers FrameInspector::answer(const Questions& questions, const Picture& picture)
{
    const Questions before = std::exchange(m_kept.questions, questions);
    std::vector<SharedSource> sources;
    std::ranges::transform(picture.build.report.programs, std::back_inserter(sources), &ProgramReport::source);
    const auto withoutRange = [](std::optional<VariableChoice> choice) {
        if (choice)
            choice->range.reset();
        return choice;
    };
    if (std::exchange(m_kept.sources, sources) != sources ||
        withoutRange(before.variable) != withoutRange(questions.variable))
        m_kept.variable.reset();
    if (!questions.probe)
        m_kept.prober.reset();
    if (before.probe != questions.probe || before.probeDetails != questions.probeDetails)
        m_kept.anchor.reset();
    if (before.pinned != questions.pinned)
        m_kept.pinned.reset();

    Answers answers{.asked = questions};
    const auto attempt = [&answers](bool asked, const std::function<void()>& work) {
        try {
            if (asked)
                work();
        } catch (const Failure& failure) {
            answers.trouble = failure.diagnostic().text;
        } catch (const std::bad_alloc&) {
            answers.trouble = "There is not enough memory for this view";
        }
    };
    attempt(questions.probe.has_value(),
            [&] { probe(questions, before.probe != questions.probe, picture, answers); });
    attempt(questions.variable.has_value(), [&] { showVariable(*questions.variable, picture, answers); });
    attempt(questions.marksOddPixels,
            [&] { answers.oddPixels = findOddPixels(m_renderer, contextOf(picture)); });
    attempt(questions.wantsPasses,
            [&] { answers.passes = summarizePasses(m_renderer, contextOf(picture), picture.canvas); });
    attempt(!questions.buffer.isEmpty(), [&] {
        answers.table = m_renderer.readBuffer(contextOf(picture), questions.buffer, questions.firstRow);
    });
    attempt(questions.pinned != nullptr, [&] { compare(questions, picture, answers); });
    return answers;
}

void FrameInspector::probe(const Questions& questions, bool isNew, const Picture& picture, Answers& answers)
{
    const QPointF clicked = *questions.probe;
    const Scene& scene = picture.snapshot.scene;
    const QSize size = picture.view.size;
    QPointF point(clicked.x() * size.width(), clicked.y() * size.height());
    const std::optional<Anchor> anchor = m_kept.anchor;
    const bool follows = anchor && (anchor->camera != scene.camera || anchor->size != size);
    if (anchor)
        point = follows ? Lens(scene.camera, size).project(anchor->position) : anchor->point;
    if (point.x() < 0 || point.y() < 0 || point.x() >= size.width() || point.y() >= size.height()) {
        answers.trace = std::make_shared<const Trace>();
        return;
    }
    if (!m_kept.prober)
        m_kept.prober = std::make_unique<Prober>(m_renderer);
    ProbeRequest request = questions.probeDetails;
    // A texel that has been followed may be smaller than a pixel of the picture.
    request.spot.at = request.spot.pass.isEmpty()
                          ? spotAt({static_cast<int>(point.x()), static_cast<int>(point.y())}, size).at
                          : clicked;
    FrameContext context = contextOf(picture);
    context.view.coarseness = 1;
    Probing probing = m_kept.prober->probe(context, request);
    answers.trace = std::make_shared<const Trace>(std::move(probing.trace));
    answers.probed = request.spot.at;
    answers.probedPass = probing.spot.pass;
    answers.layers = std::move(probing.layers);
    answers.layer = probing.layer;
    answers.probeMissed = isNew && !answers.trace->isHit && request.spot.pass.isEmpty();
    const auto& surface = answers.trace->surface;
    if (!surface || scene.display.terms || !request.spot.pass.isEmpty())
        return;
    const glm::vec3 seen = surface->point.position;
    if (follows && glm::distance(seen, anchor->position) > 0.03F * glm::distance(seen, scene.camera.position))
        answers.trace = std::make_shared<const Trace>(); // Something else is in front of it.
    else
        m_kept.anchor = {follows ? anchor->position : seen, scene.camera, size, point};
}

void FrameInspector::showVariable(const VariableChoice& choice, const Picture& picture, Answers& answers)
{
    if (!m_kept.variable)
        m_kept.variable = prepareVariable(m_renderer, picture.build, choice);
    answers.variable = pictureOf(m_renderer, contextOf(picture), choice, *m_kept.variable);
}

void FrameInspector::compare(const Questions& questions, const Picture& picture, Answers& answers)
{
    if (!m_kept.pinned) {
        m_kept.pinned = std::make_unique<Pinned>();
        m_kept.pinned->build = m_renderer.build(*questions.pinned);
    }
    auto& [build, pace, history, canvas] = *m_kept.pinned;
    if (!build.canDraw())
        throw Failure({}, "A no longer compiles. Pin it again", "compare");
    Snapshot pinned = *questions.pinned;
    pinned.scene.camera = picture.snapshot.scene.camera;
    m_renderer.draw({build, pinned, picture.view, m_slicing, pace, history}, canvas);
    answers.pinned = canvas.toImage();
    answers.present = picture.canvas.toImage();
    if (questions.subtracts)
        answers.difference = differenceOf(answers.pinned, answers.present);
}

} // namespace lambent
