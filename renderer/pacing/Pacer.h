#pragma once

#include "base/Stopwatch.h"
#include "pacing/Pacing.h"

#include <limits>

namespace lambent {

/// Hands the driver a picture's work a little at a time, and times it.
class Pacer {
public:
    struct Waits {
        double total = 0;
        double longest = 0;
        double forVertices = 0; ///< The time for the vertices, which every slice takes again.
    };

    /// Both must outlive this. A mesh is drawn in one call unless `splitsMeshes`.
    Pacer(const Slicing& slicing, Pace& pace, bool splitsMeshes = true);

    const Slicing& slicing() const { return m_slicing; }
    Pace& pace() { return m_pace; }

    /// Calls `drawRange(first, count)` until it has returned true for every triangle.
    void drawTriangles(size_t triangles, const std::function<bool(size_t, size_t)>& drawRange);

    /// Waits for the driver and pauses. Returns the waits since this was last called.
    Waits finish();

    /// The same without the result, and without a wait unless triangles are still on their way.
    void startTiming();

    void setProgress(double done) { m_done = done; }
    void limitTrianglesAtOnce(size_t most) { m_mostAtOnce = most; }

private:
    double wait();

    const Slicing& m_slicing;
    Pace& m_pace;
    bool m_splitsMeshes;
    size_t m_mostAtOnce = std::numeric_limits<size_t>::max();
    size_t m_pendingTriangles = 0;
    size_t m_timedTriangles = 0;
    Stopwatch m_sinceWait;
    Waits m_waits;
    double m_done = 0;
};

} // namespace lambent
