#include "passes/Renderer.h"

#include "pacing/Refinement.h"
#include "passes/FrameProbe.h"
#include "programs/SceneBuilder.h"

namespace lambent {
namespace {

FramePlan drawablePlanOf(const FrameContext& context)
{
    FramePlan plan = planFrame(context.snapshot.scene, context.build.report);
    if (hasErrors(plan.diagnostics))
        throw Failure(firstError(plan.diagnostics));
    return plan;
}

void throwOnGlError(const Build& build)
{
    const GLenum code = gl::takeError();
    if (code == GL_NO_ERROR)
        return;
    for (const ProgramReport& program : build.report.programs)
        if (const QString& geometry = program.source->paths[Stage::Geometry];
            code == GL_INVALID_OPERATION && !geometry.isEmpty())
            throw Failure(
                geometry,
                "the driver refuses to draw: a geometry shader must take triangles, with layout(triangles) "
                "in, unless its pass has another \"primitive\"",
                "driver");
    throw Failure(build.report.source->paths[Stage::Fragment],
                  code == GL_OUT_OF_MEMORY
                      ? "the driver ran out of memory"
                      : QString("the driver refuses to draw (GL error 0x%1)").arg(code, 0, 16),
                  "driver");
}

/// A picture's samples take 48 bytes a pixel, so they are held a band at a time. Each repeats the vertices'
/// work.
int bandsFor(const View& view, const glsl::ProgramSource& source, const Assets& assets)
{
    constexpr size_t manyIndices = 300'000;
    const bool heavy = source.lastBeforeFragment().stage != Stage::Vertex ||
                       source.stages[Stage::Vertex]->mayBeSlow() ||
                       std::ranges::any_of(assets, [](const Asset& one) {
                           return one.mesh && one.mesh->indices.size() > manyIndices;
                       });
    return view.antialiased && view.rows == 0 && view.coarseness == 1 && !heavy ? 4 : 1;
}

} // namespace

struct Renderer::Parts {
    Programs programs;
    SceneBuilder builder{programs};
    FrameRenderer frame{programs};
    FrameProbe probe{frame, programs};
    Screen screen;
    gl::Framebuffer framebuffer;
    gl::Query pixels;

    /// Plans the frame, and calls `look` with the plan.
    template <class Look>
    auto inspect(const FrameContext& context, const Look& look)
    {
        const FramePlan plan = drawablePlanOf(context);
        auto found = untilWhole([&] { return look(plan); });
        throwOnGlError(context.build);
        return found;
    }

    /// From the frame's picture to the band's rows of the canvas. False if some pixel's loops were cut short.
    bool present(const Display& display, const View& band, bool isWhole, QSize size, int firstRow,
                 Canvas& canvas, gl::Timer& timer)
    {
        const gl::SharedTexture& picture = frame.picture();
        const int rows = std::min(picture->layout().size.height(), size.height() - firstRow);
        gl::Inputs inputs;
        inputs.set("picture", picture);
        inputs.set("samples", picture->layout().layers);
        inputs.set("firstRow", isWhole ? -band.firstRow : firstRow);
        inputs.set("gain", std::exp2(display.exposure));
        canvas.beginDrawing(size, framebuffer);
        glViewport(0, firstRow, size.width(), rows);
        if (band.isJudgedLater) {
            inputs.set("verdicts", frame.setup().verdictsOf(mainName));
            glBeginQuery(GL_SAMPLES_PASSED, pixels.name());
        }
        screen.fill(programs.display(display, picture->layout().layers > 1, band.isJudgedLater), inputs);
        timer.stop(); // The canvas waits for the driver next, so the timer will have its result.
        GLint shown = size.width() * rows;
        if (band.isJudgedLater) {
            glEndQuery(GL_SAMPLES_PASSED);
            glGetQueryObjectiv(pixels.name(), GL_QUERY_RESULT, &shown);
        }
        canvas.finishDrawing();
        return shown == size.width() * rows;
    }
};

Renderer::Renderer() : m_parts(std::make_unique<Parts>())
{
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
}

Renderer::~Renderer() = default;

Build Renderer::build(const Snapshot& snapshot)
{
    Build built = m_parts->builder.build(snapshot);
    gl::takeError();
    return built;
}

DrawReport Renderer::draw(const FrameContext& context, Canvas& canvas)
{
    const auto& [build, snapshot, view, slicing, pace, history] = context;
    try {
        std::optional<double> seconds = 0;
        const QSize size = view.drawnSize();
        View band = view;
        const FramePlan plan = drawablePlanOf(context);
        const bool isPlain = PassSetup::takesCallersPace(plan, plan.passes.back());
        band.antialiased &= plan.lastSampledPass >= 0;
        const int bands = isPlain && plan.passes.back().settings.instances == 1
                              ? bandsFor(band, *build.report.source, snapshot.assets)
                              : 1;
        if (bands > 1)
            band.rows = 4 * (size.height() / bands / 4 + 1); // Pixels keep their places in their quads.
        DrawReport report;
        for (int row = 0; row < size.height(); row += band.drawnSize().height()) {
            band.firstRow = view.firstRow + row;
            Slicing ofBand = slicing;
            ofBand.wholeSeconds /= bands;
            ofBand.pause = [&](double done) {
                slicing.pause(static_cast<double>(row) / size.height() + done / bands);
            };
            // Looking for loops that were cut short takes a pass of its own, and nearly always there are none.
            band.isJudgedLater = isPlain && build.report.source->lastStage().reportsLoops() &&
                                 plan.passes.back().draws.front().state.blend == Blend::None;
            for (bool isWhole = false; !isWhole; band.isJudgedLater = false) {
                gl::Timer timer;
                report = m_parts->frame.draw(plan, {build, snapshot, band, ofBand, pace, history});
                isWhole =
                    m_parts->present(snapshot.scene.display, band, !plan.isDirect, size, row, canvas, timer);
                const std::optional<double> taken = timer.poll();
                seconds = seconds && taken ? std::optional(*seconds + *taken) : std::nullopt;
            }
        }
        report.seconds = seconds;
        throwOnGlError(build);
        return report;
    } catch (const Failure&) {
        gl::takeError(); // The next picture must not be blamed for this one.
        throw;
    }
}

QImage Renderer::render(const Build& built, const Snapshot& snapshot, const View& view,
                        Diagnostics& diagnostics, const Slicing& slicing)
{
    TargetHistory history;
    return render(built, snapshot, view, diagnostics, slicing, history);
}

QImage Renderer::render(const Build& built, const Snapshot& snapshot, const View& view,
                        Diagnostics& diagnostics, const Slicing& slicing, TargetHistory& history)
{
    merge(diagnostics, built.report.diagnostics);
    if (!built.canDraw())
        return {};
    try {
        // In bands, since the samples of a large picture would take gigabytes, which drivers refuse.
        constexpr int pixelsPerBand = 1 << 22;
        QImage picture(view.drawnSize(), QImage::Format_RGBX8888);
        if (picture.isNull())
            throw std::bad_alloc();
        Canvas canvas;
        Refinement refinement;
        // An endless loop in a small part of the picture is so found without drawing all that is before it.
        const bool tries = refinement.first(built.main(), view.size) > 1;
        for (const int coarseness : {Refinement::trial, 8})
            if (tries && coarseness > view.coarseness)
                draw({built,
                      snapshot,
                      {view.size, view.time, false, 0, 0, coarseness, view.mouse, view.start},
                      slicing,
                      refinement.pace(),
                      history},
                     canvas);
        for (View band = view; band.firstRow < view.size.height(); band.firstRow += band.rows) {
            band.rows = std::min(pixelsPerBand / picture.width(), view.size.height() - band.firstRow);
            const DrawReport report =
                draw({built, snapshot, band, slicing, refinement.pace(), history}, canvas);
            merge(diagnostics, report.diagnostics);
            if (hasErrors(report.diagnostics))
                return {};
            canvas.read(picture.scanLine(band.firstRow));
        }
        return std::move(picture).mirrored();
    } catch (const Failure& failure) {
        diagnostics.push_back(failure.diagnostic());
        return {};
    }
}

Recording Renderer::record(const Build& build, const Snapshot& snapshot, const View& view)
{
    Pace pace;
    TargetHistory history;
    const Slicing slicing;
    const FrameContext context{build, snapshot, view, slicing, pace, history};
    return m_parts->inspect(context,
                            [&](const FramePlan& plan) { return m_parts->probe.record(plan, context); });
}

QImage Renderer::readLinear()
{
    return readFloats(*m_parts->frame.picture());
}

Build Renderer::instrumented(const Build& build, Stage stage, glsl::Instrumentation instrumentation,
                             size_t program)
{
    return build.with(
        program, m_parts->programs.instrumented(build.programs[program], stage, std::move(instrumentation)));
}

TracedBuild Renderer::traced(const Build& build, glsl::Tracing tracing, size_t program)
{
    const glsl::ProgramSource& source = *build.programs[program].report.source;
    const auto tracedStage = [&](Stage stage) {
        return instrumented(build, stage, glsl::traceStage(*source.stages[stage], tracing), program);
    };
    return {tracedStage(source.lastStage().stage),
            source.coversView() || source.isCompute()
                ? std::nullopt
                : std::optional(tracedStage(Stage::Vertex).programs[program])};
}

QImage Renderer::measure(const FrameContext& context, const QString& pass, bool addsLayers)
{
    return m_parts->inspect(context, [&](const FramePlan& plan) {
        const std::optional<size_t> index = plan.indexOf(pass);
        return index ? m_parts->probe.measure(plan, context, *index, addsLayers) : QImage();
    });
}

std::vector<Layer> Renderer::layersAt(const FrameContext& context, const Spot& spot)
{
    return m_parts->inspect(
        context, [&](const FramePlan& plan) { return m_parts->probe.layersAt(plan, context, spot); });
}

Trace Renderer::trace(const TracedBuild& build, const FrameContext& context, const Spot& spot,
                      const Layer& layer)
{
    Pace pace;
    const FrameContext traced{build.fragment, context.snapshot, context.view, context.slicing,
                              pace,           context.history};
    return m_parts->inspect(traced, [&](const FramePlan& plan) {
        return m_parts->probe.trace(plan, traced, build.vertex ? &*build.vertex : nullptr, spot, layer);
    });
}

Trace Renderer::trace(const TracedBuild& build, const Snapshot& snapshot, const View& view, QPoint pixel,
                      const Slicing& slicing, TargetHistory& history)
{
    Pace pace;
    return trace(build, {build.fragment, snapshot, view, slicing, pace, history}, spotAt(pixel, view.size),
                 {mainName, mainName});
}

QImage Renderer::readTarget(const FrameContext& context, const QString& pass, const QString& target,
                            QSize largest)
{
    return m_parts->inspect(context, [&](const FramePlan& plan) {
        const std::optional<size_t> index = plan.indexOf(pass);
        return index ? m_parts->probe.readTarget(plan, context, {target, static_cast<int>(*index)}, largest)
                     : QImage();
    });
}

BufferTable Renderer::readBuffer(const FrameContext& context, const QString& block, qint64 firstRow)
{
    return m_parts->inspect(context, [&](const FramePlan& plan) {
        return m_parts->probe.readBuffer(plan, context, block, firstRow);
    });
}

RendererCounts Renderer::counts() const
{
    return {m_parts->builder.analysisCount(), m_parts->programs.compileCount(),
            m_parts->frame.setup().shadowDraws(), m_parts->frame.setup().bakes()};
}

} // namespace lambent
