#include "pacing/Pacer.h"

#include "gl/Fence.h"

#include <algorithm>
#include <utility>

namespace lambent {

Pacer::Pacer(const Slicing& slicing, Pace& pace, bool splitsMeshes)
    : m_slicing(slicing), m_pace(pace), m_splitsMeshes(splitsMeshes)
{
}

void Pacer::drawTriangles(size_t triangles, const std::function<bool(size_t, size_t)>& drawRange)
{
    constexpr size_t costOfACall = 64;
    for (size_t first = 0; first < triangles;) {
        const size_t atOnce = std::min(m_pace.trianglesAtOnce, m_mostAtOnce);
        const bool compiles = m_pace.compileSeconds && first == 0;
        const size_t count = m_splitsMeshes ? std::min(compiles ? 1 : atOnce, triangles - first) : triangles;
        const double before = m_sinceWait.seconds();
        if (!drawRange(first, count))
            continue;
        if (compiles)
            *m_pace.compileSeconds += m_sinceWait.seconds() - before;
        first += count;
        m_timedTriangles += count;
        m_pendingTriangles += std::max(count, costOfACall);
        if (m_pendingTriangles < atOnce)
            continue;
        // The software renderer does the vertices' work inside the call.
        const double issuing = m_sinceWait.seconds();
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
    m_sinceWait = {};
}

double Pacer::wait()
{
    m_waits.forVertices += m_sinceWait.seconds();
    m_sinceWait = {};
    gl::Fence().wait();
    const double seconds = m_sinceWait.seconds();
    m_waits.total += seconds;
    m_waits.longest = std::max(m_waits.longest, seconds);
    m_pendingTriangles = 0;
    m_slicing.pause(m_done);
    m_sinceWait = {};
    return seconds;
}

} // namespace lambent
