#pragma once

#include "passes/Trace.h"

#include <map>
#include <span>

namespace lambent {

/// One pass through one loop or function, by its Pass site.
struct PassChoice {
    int scope = -1;
    int pass = 0;

    bool operator==(const PassChoice&) const = default;
};

/// A run at one moment: each loop and function in one of its passes. The run must outlive this.
class Moment {
public:
    /// The other loops and functions are in the pass that goes with the chosen one. Without one, all are in
    /// their first.
    Moment(const Run& run, PassChoice choice);

    int passCount(int scope) const;
    /// -1 if it does not run in the passes that are shown.
    int passOf(int scope) const;
    /// Those that have made several passes.
    std::vector<int> repeatedScopes() const;
    const Run& run() const { return m_run; }
    /// Those of the passes that are shown, in order.
    const std::vector<const Run::Event*>& events() const { return m_events; }
    /// The innermost loop or function at that line that has made several passes; else any that has; else -1.
    int scopeNear(const QString& file, int line) const;

private:
    const Run& m_run;
    std::map<int, int> m_counts;
    std::map<int, int> m_shown;
    std::vector<const Run::Event*> m_events;
};

/// With three or four digits, as in "(0.25, 1, -0.0031)".
QString formatValue(const glsl::Type& type, std::span<const double> numbers);

} // namespace lambent
