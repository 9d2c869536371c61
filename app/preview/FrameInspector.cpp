#include "preview/FrameInspector.h"

#include "preview/Lens.h"

namespace lambent {

Answers FrameInspector::answer(const Questions& questions, const Picture& picture)
{
    const Questions before = std::exchange(m_kept.questions, questions);
    if (std::exchange(m_kept.source, picture.build.report.source) != picture.build.report.source) {
        m_kept.traced.reset();
        m_kept.variable.reset();
    }
    if (before.variable != questions.variable)
        m_kept.variable.reset();
    if (before.probe != questions.probe)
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
            [&] { probe(*questions.probe, before.probe != questions.probe, picture, answers); });
    attempt(questions.variable.has_value(), [&] { showVariable(*questions.variable, picture, answers); });
    attempt(questions.marksOddPixels,
            [&] { answers.oddPixels = markOddPixels(measure(picture.build, picture)); });
    attempt(questions.pinned != nullptr, [&] { compare(questions, picture, answers); });
    return answers;
}

void FrameInspector::probe(QPointF clicked, bool isNew, const Picture& picture, Answers& answers)
{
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
    if (!m_kept.traced)
        m_kept.traced = m_renderer.traced(picture.build, glsl::Tracing::Values);
    const QPoint pixel(static_cast<int>(point.x()), static_cast<int>(point.y()));
    View view = picture.view;
    view.coarseness = 1;
    answers.trace = std::make_shared<const Trace>(
        m_renderer.trace(*m_kept.traced, picture.snapshot, view, pixel, m_slicing, picture.history));
    answers.probed = {(pixel.x() + 0.5) / size.width(), (pixel.y() + 0.5) / size.height()};
    answers.probeMissed = isNew && !answers.trace->isHit;
    const auto& surface = answers.trace->surface;
    if (!surface || scene.display.terms)
        return;
    const glm::vec3 seen = surface->point.position;
    if (follows && glm::distance(seen, anchor->position) > 0.03F * glm::distance(seen, scene.camera.position))
        answers.trace = std::make_shared<const Trace>(); // Something else is in front of it.
    else
        m_kept.anchor = {follows ? anchor->position : seen, scene.camera, size, point};
}

QImage FrameInspector::measure(const Build& build, const Picture& picture)
{
    Pace pace = picture.pace;
    return m_renderer.measure({build, picture.snapshot, picture.view, m_slicing, pace, picture.history});
}

void FrameInspector::showVariable(const VariableChoice& choice, const Picture& picture, Answers& answers)
{
    if (!m_kept.variable)
        m_kept.variable = prepareVariable(m_renderer, picture.build, choice);
    answers.variable =
        colorVariable(measure(m_kept.variable->build, picture), m_kept.variable->site, choice.range);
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
