#include "pacing/Slicer.h"

namespace lambent {
namespace {

constexpr int block = 4; // The software renderer shades this many pixels a side together.

double areaOf(const QRect& rect)
{
    return static_cast<double>(rect.width()) * rect.height();
}

/// Whole rows if there is room for them, since each slice repeats the work on the vertices.
QRect sliceAt(QPoint corner, double area, QSize size)
{
    const auto blocks = [](double pixels) {
        return block * static_cast<int>(std::clamp(pixels / block, 1.0, 1e6));
    };
    const bool rows = corner.x() == 0 && area >= block * size.width();
    const QSize slice = rows ? QSize(size.width(), blocks(area / size.width() + block - 1))
                             : QSize(blocks(area / block), block);
    return QRect(corner, slice) & QRect({}, size);
}

/// Leans toward growing, since the waits also hold whatever else the machine is doing. Slices with nothing in
/// them say little of the next, so those grow no further than `safeArea`.
double nextArea(double area, double drawn, double seconds, double target, double safeArea)
{
    if (seconds > 1.5 * target)
        return drawn * std::clamp(2 * target / seconds, 0.125, 0.6);
    if (seconds > target || drawn < area / 2)
        return area;
    return seconds > target / 4 ? 1.25 * area : std::clamp(safeArea, area, 2 * area);
}

void scissor(const QRect& rect)
{
    glScissor(rect.x(), rect.y(), rect.width(), rect.height());
}

} // namespace

Slicer::Slicer(Pacer& pacer, LoopWatch& watch, const glsl::ProgramSource& source, int loopBudget)
    : m_pacer(pacer), m_watch(watch), m_fragment(source.lastStage()), m_loopBudget(loopBudget)
{
    pacer.pace().pixelAllowance = std::min(pacer.pace().pixelAllowance, loopBudget);
}

PixelCost Slicer::cover(const Job& job, gl::Inputs inputs)
{
    // A part of a mesh often lies all in one strip, so strips alone would not make its slice any shorter.
    constexpr size_t trianglesInASlice = 8192;
    const QSize size = job.target.size;
    if (m_fragment.reportsLoops())
        m_watch.fitTo(job.target);
    const double all = areaOf({{}, size});
    const Slicing& slicing = m_pacer.slicing();
    // Each strip repeats the work on the vertices, so a large mesh gets fewer and longer ones.
    double& vertexSeconds = m_pacer.pace().vertexSeconds;
    double area = 0;
    double safeArea = 0;
    const auto expect = [&](PixelCost cost) {
        const bool whole = cost.mean * all <= slicing.wholeSeconds;
        area = whole
                   ? all
                   : std::min(all, std::max(slicing.sliceSeconds / cost.dense, vertexSeconds / 2 / cost.mean));
        safeArea = 2 * area;
        m_pacer.limitTrianglesAtOnce(whole ? std::numeric_limits<size_t>::max() : trianglesInASlice);
    };

    expect(m_pacer.pace().cost);
    if (area == all) { // Any wait here would keep the work on the vertices behind the window's own drawing.
        m_pacer.startTiming();
        clear(job);
    } else {
        clear(job);
        m_pacer.finish();
    }
    const gl::Enabled scissoring(GL_SCISSOR_TEST);
    double total = 0;
    double weighted = 0;
    for (QPoint corner; corner.y() < size.height();) {
        const QRect slice = sliceAt(corner, area, size);
        const Pacer::Waits waits = drawSlice(job, inputs, slice, m_pacer.pace().pixelAllowance);
        const double drawn = areaOf(slice);
        if (!(job.isJudgedLater && drawn == all) && wasCutShort(job, inputs, slice)) {
            const double before = area;
            expect({LoopWatch::rise * waits.total / drawn, LoopWatch::rise * waits.longest / drawn});
            area = std::min(area, before);
            continue;
        }
        vertexSeconds = waits.forVertices;
        const double target = std::max(slicing.sliceSeconds, std::min(vertexSeconds / 2, slicing.wholeSeconds));
        total += waits.total;
        weighted += waits.total * waits.longest / drawn;
        area = nextArea(area, drawn, waits.longest, target, safeArea);
        corner = slice.right() + 1 < size.width() ? QPoint(slice.right() + 1, slice.y())
                                                  : QPoint(0, slice.bottom() + 1);
        m_pacer.setProgress(static_cast<double>(corner.y()) / size.height());
    }
    return {total / all, total > 0 ? weighted / total : 0};
}

std::unique_ptr<LoopWatch::Listening> Slicer::listen(const gl::Framebuffer& framebuffer) const
{
    return m_fragment.reportsLoops() ? std::make_unique<LoopWatch::Listening>(m_watch, framebuffer) : nullptr;
}

void Slicer::clear(const Job& job)
{
    if (m_fragment.reportsLoops())
        m_watch.forgetVerdicts();
    job.clear();
}

Pacer::Waits Slicer::drawSlice(const Job& job, gl::Inputs& inputs, const QRect& slice, int allowance)
{
    scissor(slice);
    inputs.set(glsl::pixelAllowanceUniform, allowance);
    job.draw(inputs);
    return m_pacer.finish();
}

bool Slicer::wasCutShort(const Job& job, gl::Inputs& inputs, const QRect& slice)
{
    const auto stop = m_fragment.reportsLoops() ? m_watch.findStop(slice) : std::nullopt;
    if (!stop)
        return false;
    int& allowance = m_pacer.pace().pixelAllowance;
    if (stop->verdict.isByDriver() || allowance == m_loopBudget)
        throw Failure(describeStop(m_fragment, stop->verdict, m_loopBudget));

    // One pixel can be given the whole budget at once.
    const QRect pixel(stop->pixel, QSize(1, 1));
    scissor(pixel);
    clear(job);
    drawSlice(job, inputs, pixel, m_loopBudget);
    if (const auto last = m_watch.findStop(pixel))
        throw Failure(describeStop(m_fragment, last->verdict, m_loopBudget));

    allowance = std::min(LoopWatch::rise * allowance, m_loopBudget);
    if (!job.canBeRepeated)
        throw DrawAgain();
    scissor(slice);
    clear(job);
    return true;
}

} // namespace lambent
