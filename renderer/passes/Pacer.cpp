#include "passes/Pacer.h"

#include "gl/Fence.h"

#include <algorithm>
#include <utility>

namespace lambent {
namespace {

double secondsOf(const QElapsedTimer& timer)
{
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

} // namespace

Pacer::Pacer(const Slicing& slicing, Pace& pace, bool splitsMeshes)
    : m_slicing(slicing), m_pace(pace), m_splitsMeshes(splitsMeshes)
{
    m_sinceWait.start();
}

void Pacer::drawTriangles(size_t triangles, const std::function<bool(size_t, size_t)>& drawRange)
{
    constexpr size_t costOfACall = 64;
    for (size_t first = 0; first < triangles;) {
        const size_t atOnce = std::min(m_pace.trianglesAtOnce, m_mostAtOnce);
        const size_t count = m_splitsMeshes ? std::min(atOnce, triangles - first) : triangles;
        if (!drawRange(first, count))
            continue;
        first += count;
        m_timedTriangles += count;
        m_pendingTriangles += std::max(count, costOfACall);
        if (m_pendingTriangles < atOnce)
            continue;
        // The software renderer does the vertices' work inside the call.
        const double issuing = secondsOf(m_sinceWait);
        const double slice = m_slicing.sliceSeconds;
        if (issuing + wait() < slice)
            m_pace.trianglesAtOnce = std::max(m_pace.trianglesAtOnce, 2 * atOnce);
        else if (issuing > 4 * slice)
            m_pace.trianglesAtOnce = 1 + static_cast<size_t>(static_cast<double>(atOnce) * 2 * slice / issuing);
    }
}

Pacer::Waits Pacer::finish()
{
    wait();
    // Any more than this went into compiling.
    constexpr double secondsPerTriangle = 1e-6;
    m_waits.forVertices = std::min(
        m_waits.forVertices, secondsPerTriangle * static_cast<double>(std::exchange(m_timedTriangles, 0)));
    return std::exchange(m_waits, {});
}

void Pacer::startTiming()
{
    if (m_pendingTriangles > 0)
        wait();
    m_waits = {};
    m_timedTriangles = 0;
    m_sinceWait.start();
}

double Pacer::wait()
{
    m_waits.forVertices += secondsOf(m_sinceWait);
    m_sinceWait.start();
    gl::Fence().wait();
    const double seconds = secondsOf(m_sinceWait);
    m_waits.total += seconds;
    m_waits.longest = std::max(m_waits.longest, seconds);
    m_pendingTriangles = 0;
    m_slicing.pause(m_done);
    m_sinceWait.start();
    return seconds;
}

} // namespace lambent
