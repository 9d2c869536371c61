#include "passes/LoopWatch.h"

#include <QLocale>

namespace lambent {
namespace {

using glsl::Verdict;

static_assert(glsl::mostLights == maxLights && glsl::unguardedPasses <= minLoopBudget &&
              glsl::mostGuardedPasses >= maxLoopBudget);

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

/// Of the points that an inspector has drawn, the highest.
Verdict readPoints()
{
    const std::vector<Pixel> pixels = readPixels({0, 0, Verdict::codes, Verdict::lengths});
    const auto last =
        std::find_if(pixels.rbegin(), pixels.rend() - 1, [](Pixel pixel) { return pixel[3] != 0; });
    const auto index = static_cast<int>(pixels.rend() - last) - 1;
    return {index % Verdict::codes, index / Verdict::codes};
}

} // namespace

std::optional<LoopWatch::Stop> LoopWatch::findStop(const gl::SharedTexture& picture, const QRect& slice)
{
    const gl::TextureLayout& layout = picture->layout();
    const gl::Program& reader =
        *m_programs.internal(layout.layers > 1 ? "sampled-verdict.frag" : "verdict.frag").program;
    gl::Inputs inputs;
    inputs.set("picture", picture);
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

void LoopWatch::inspect(const Build& build, std::span<const Object> objects, gl::Inputs inputs, int loopBudget,
                        Pacer& pacer)
{
    inputs.set("solidColor", glm::vec4(1));
    for (const auto& stage : build.report.source->stages.items) {
        if (!stage || !stage->isGuarded() || stage->stage == Stage::Fragment)
            continue;
        inputs.set(glsl::vertexAllowanceUniform, loopBudget);
        DrawKey key = keyOf(m_programs.inspectorOf(build, stage->stage), objects, inputs);
        if (key == m_passed[stage->stage])
            continue;
        inspectStage(*stage, *key.program, objects, inputs, loopBudget, pacer);
        m_passed[stage->stage] = std::move(key);
    }
}

void LoopWatch::inspectStage(const glsl::StageSource& stage, const gl::Program& inspector,
                             std::span<const Object> objects, gl::Inputs& inputs, int loopBudget, Pacer& pacer)
{
    Pace& pace = pacer.pace();
    const size_t trianglesBefore = pace.trianglesAtOnce;
    target({Verdict::codes, Verdict::lengths});
    clearToNothing();
    forEachPart(objects, inputs, [&](const Object& object, const Part& part) {
        pacer.drawTriangles(part.indexCount / 3, [&](size_t first, size_t count) {
            inputs.set(glsl::vertexAllowanceUniform, std::min(pace.vertexAllowance, loopBudget));
            inspector.use(inputs);
            object.mesh->bind(inspector, inputs, object.vertexColors);
            const GLenum primitive = stage.stage == Stage::Vertex ? GL_POINTS : inspector.primitive();
            if (!drawsAnything([&] { GpuMesh::draw(primitive, rangeOf(part, first, count)); }))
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
    // The linker has dropped most of an inspector's work, so its speed says nothing of the real stage's.
    pace.trianglesAtOnce = std::min(pace.trianglesAtOnce, trianglesBefore);
}

void LoopWatch::target(QSize size)
{
    m_framebuffer.target(
        m_targets.get(size, [&] { return gl::Texture({.format = GL_RGBA8, .size = size}); }).get());
}

bool LoopWatch::drawsAnything(const std::function<void()>& draw) const
{
    glBeginQuery(GL_ANY_SAMPLES_PASSED, m_query.name());
    draw();
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    GLuint any = 0;
    glGetQueryObjectuiv(m_query.name(), GL_QUERY_RESULT, &any);
    return any != 0;
}

Diagnostic describeStop(const glsl::StageSource& stage, Verdict verdict, int loopBudget)
{
    const auto& loops = stage.outline.loops;
    const Location at = stage.unit.locate(loops[std::min(verdict.loop(), loops.size() - 1)].keyword);
    if (verdict.isByDriver())
        return error(at,
                     "this loop does not end before this driver's limit: it stops after 65,535 passes, which "
                     "all loops of a few neighboring " +
                         QString(stage.stage == Stage::Fragment ? "pixels" : "vertices") +
                         " share. Can its condition ever become false?",
                     "endless-loop");
    return error(at,
                 QString("this loop does not end within the budget of %1 passes. Can its condition ever become "
                         "false? If it needs more, raise \"loopBudget\" (Loop budget, in the View panel)")
                     .arg(QLocale(QLocale::English).toString(loopBudget)),
                 "endless-loop");
}

} // namespace lambent
