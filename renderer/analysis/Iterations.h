#pragma once

#include "passes/Trace.h"

#include <map>
#include <span>

namespace lambent {

/// One iteration of one loop or function, by its Iteration site.
struct IterationChoice {
    int scope = -1;
    int iteration = 0;

    bool operator==(const IterationChoice&) const = default;
};

/// A run at one moment: each loop and function in one of its iterations. The run must outlive this.
class Moment {
public:
    /// The other loops and functions are in the iteration that goes with the chosen one. Without one, all are
    /// in their first.
    Moment(const Run& run, IterationChoice choice);

    int iterationCount(int scope) const;
    /// -1 if it does not run in the iterations that are shown.
    int iterationOf(int scope) const;
    /// Those that have made several iterations.
    std::vector<int> repeatedScopes() const;
    const Run& run() const { return m_run; }
    /// The events of the iterations that are shown, in order.
    const std::vector<const Run::Event*>& events() const { return m_events; }
    /// The innermost loop or function at that line that has made several iterations; else any that has; else
    /// -1.
    int scopeNear(const QString& file, int line) const;

private:
    const Run& m_run;
    std::map<int, int> m_counts;
    std::map<int, int> m_shown;
    std::vector<const Run::Event*> m_events;
};

/// Writes each number with three or four digits, as in "(0.25, 1, -0.0031)".
QString formatValue(const glsl::Type& type, std::span<const double> numbers);

} // namespace lambent
