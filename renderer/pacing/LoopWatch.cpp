#include "pacing/LoopWatch.h"

#include <QLocale>

namespace lambent {
namespace {

using glsl::Verdict;

static_assert(glsl::mostLights == maxLights && glsl::unguardedIterations <= minLoopBudget &&
              glsl::mostGuardedIterations >= maxLoopBudget);

using Pixel = std::array<uchar, 4>;

std::vector<Pixel> readPixels(const QRect& rect)
{
    std::vector<Pixel> pixels(static_cast<size_t>(rect.width()) * static_cast<size_t>(rect.height()));
    glReadPixels(rect.x(), rect.y(), rect.width(), rect.height(), GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
}

void clearToNothing()
{
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

/// Of the points that a loop checker has drawn, the highest.
Verdict readPoints()
{
    const std::vector<Pixel> pixels = readPixels({0, 0, Verdict::codes, Verdict::lengths});
    const auto last =
        std::find_if(pixels.rbegin(), pixels.rend() - 1, [](Pixel pixel) { return pixel[3] != 0; });
    const auto index = static_cast<int>(pixels.rend() - last) - 1;
    return {index % Verdict::codes, index / Verdict::codes};
}

} // namespace

LoopWatch::Listening::Listening(const LoopWatch& watch, const gl::Framebuffer& framebuffer)
    : m_framebuffer(framebuffer)
{
    framebuffer.setSecondTarget(glsl::verdictLocation, watch.m_verdicts.get());
    // The largest verdict stays, so a later fragment whose loops have ended erases nothing.
    glEnablei(GL_BLEND, glsl::verdictLocation);
    if (!glIsEnabledi(GL_BLEND, 0))
        glBlendEquation(GL_MAX);
    else if (epoxy_has_gl_extension("GL_ARB_draw_buffers_blend"))
        glBlendEquationi(glsl::verdictLocation, GL_MAX);
    else // One equation serves all outputs, and the user's must stay.
        glDisablei(GL_BLEND, glsl::verdictLocation);
}

LoopWatch::Listening::~Listening()
{
    glBlendEquation(GL_FUNC_ADD);
    glDisablei(GL_BLEND, glsl::verdictLocation);
    m_framebuffer.setSecondTarget(glsl::verdictLocation, nullptr);
}

void LoopWatch::fitTo(gl::TextureLayout target)
{
    const bool isSampled = target.target == GL_TEXTURE_2D_MULTISAMPLE;
    const gl::TextureLayout layout{isSampled ? target.target : GL_TEXTURE_2D, GL_R32F, target.size,
                                   isSampled ? target.layers : 1};
    m_verdicts = m_targets.get(layout, [&] { return gl::Texture(layout); });
}

void LoopWatch::forgetVerdicts()
{
    m_framebuffer.target(m_verdicts.get());
    clearToNothing();
}

std::optional<LoopWatch::Stop> LoopWatch::findStop(const QRect& slice)
{
    const gl::TextureLayout& layout = m_verdicts->layout();
    const gl::Program& reader =
        *m_programs.internal(layout.layers > 1 ? "sampled-verdict.frag" : "verdict.frag").program;
    gl::Inputs inputs;
    inputs.set("verdicts", m_verdicts);
    inputs.set("samples", layout.layers);
    target(layout.size);
    if (!drawsAnything([&] { m_screen.fill(reader, inputs); }))
        return std::nullopt;

    clearToNothing();
    m_screen.fill(reader, inputs);
    const std::vector<Pixel> pixels = readPixels(slice);
    const auto longest = std::ranges::max_element(pixels, {}, [](Pixel pixel) { return pixel[3]; });
    const auto index = static_cast<int>(longest - pixels.begin());
    return Stop{{(*longest)[0] + 256 * (*longest)[1], (*longest)[3] - 1},
                slice.topLeft() + QPoint(index % slice.width(), index / slice.width())};
}

void LoopWatch::checkEarlierStages(const ProgramBuild& build, std::span<const Object> objects,
                                   gl::Inputs inputs, int loopBudget, Pacer& pacer)
{
    inputs.set("solidColor", glm::vec4(1));
    for (const auto& stage : build.report.source->stages.items) {
        if (!stage || !stage->isGuarded() || stage->stage == build.report.source->lastStage().stage)
            continue;
        inputs.set(glsl::vertexAllowanceUniform, loopBudget);
        DrawKey key = keyOf(m_programs.loopCheckerOf(build, stage->stage), objects, inputs);
        if (key == m_passed[stage->stage])
            continue;
        checkStage(*stage, *key.program, objects, inputs, loopBudget, pacer);
        m_passed[stage->stage] = std::move(key);
    }
}

void LoopWatch::checkStage(const glsl::StageSource& stage, const gl::Program& checker,
                           std::span<const Object> objects, gl::Inputs& inputs, int loopBudget, Pacer& pacer)
{
    Pace& pace = pacer.pace();
    const size_t trianglesBefore = pace.trianglesAtOnce;
    target({Verdict::codes, Verdict::lengths});
    clearToNothing();
    forEachPart(objects, inputs, [&](const Object& object, const Part& part, Cull) {
        pacer.drawTriangles(object.instances * part.primitiveCount(), [&](size_t first, size_t count) {
            inputs.set(glsl::vertexAllowanceUniform, std::min(pace.vertexAllowance, loopBudget));
            checker.use(inputs);
            object.mesh->bind(checker, inputs, object.vertexColors);
            const GLenum primitive = stage.stage == Stage::Vertex ? GL_POINTS : checker.primitive();
            if (!drawsAnything([&] { drawRange(checker, primitive, part, first, count); }))
                return true;
            if (const Verdict verdict = readPoints();
                verdict.isByDriver() || pace.vertexAllowance >= loopBudget)
                throw Failure(describeStop(stage, verdict, loopBudget));
            clearToNothing();
            pace.vertexAllowance = std::min(rise * pace.vertexAllowance, loopBudget);
            pace.trianglesAtOnce = 1 + std::min(count, pace.trianglesAtOnce) / rise;
            return false;
        });
    });
    // The linker has dropped most of a loop checker's work, so its speed says nothing of the real stage's.
    pace.trianglesAtOnce = std::min(pace.trianglesAtOnce, trianglesBefore);
}

void LoopWatch::target(QSize size)
{
    const gl::TextureLayout layout{.format = GL_RGBA8, .size = size};
    m_framebuffer.target(m_targets.get(layout, [&] { return gl::Texture(layout); }).get());
}

bool LoopWatch::drawsAnything(const std::function<void()>& draw)
{
    gl::SampleCounter counter;
    draw();
    return counter.finish() != 0;
}

Diagnostic describeStop(const glsl::StageSource& stage, Verdict verdict, int loopBudget)
{
    const auto& loops = stage.outline.loops;
    const Location at = stage.unit.locate(loops[std::min(verdict.loop(), loops.size() - 1)].keyword);
    if (verdict.isByDriver())
        return error(
            at,
            "this loop does not end before this driver's limit: it stops after 65,535 iterations, which "
            "all loops of a few neighboring " +
                QString(stage.stage == Stage::Fragment  ? "pixels"
                        : stage.stage == Stage::Compute ? "invocations"
                                                        : "vertices") +
                " share. Can its condition ever become false?",
            "endless-loop");
    return error(
        at,
        QString("this loop does not end within the budget of %1 iterations. Can its condition ever become "
                "false? If it needs more, raise \"loopBudget\" (Loop budget, in the View panel)")
            .arg(QLocale(QLocale::English).toString(loopBudget)),
        "endless-loop");
}

} // namespace lambent
