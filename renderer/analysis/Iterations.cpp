#include "analysis/Iterations.h"

namespace lambent {

using Kind = glsl::Site::Kind;

namespace {

/// One iteration of a loop, or one call.
struct Visit {
    int scope = -1;
    int iteration = 0;
    int parent = -1;
};

/// In the order in which they begin. `owners` gets the visit of each event.
std::vector<Visit> visitsOf(const Run& run, std::map<int, int>& counts, std::vector<int>& owners)
{
    std::vector<Visit> visits;
    int open = -1;
    const auto at = [&visits](int index) { return visits[static_cast<size_t>(index)]; };
    const auto around = [&](int scope) {
        int visit = open;
        while (visit >= 0 && at(visit).scope != scope)
            visit = at(visit).parent;
        return visit;
    };
    for (const Run::Event& event : run.events) {
        const glsl::Site& site = run.siteOf(event);
        if (site.scope >= 0)
            open = around(site.scope) >= 0 ? around(site.scope) : open;
        else if (const int earlier = around(event.site);
                 earlier >= 0) // GLSL has no recursion, so that call is over.
            open = at(earlier).parent;
        if (site.kind == Kind::Iteration) {
            visits.push_back({event.site, counts[event.site]++, open});
            open = static_cast<int>(visits.size()) - 1;
        }
        owners.push_back(open);
        for (int scope = site.kind == Kind::Given && site.name == "return" ? site.scope : -1;
             scope >= 0 && open >= 0; scope = run.code->sites[static_cast<size_t>(scope)].scope)
            open = at(open).parent;
    }
    return visits;
}

} // namespace

Moment::Moment(const Run& run, IterationChoice choice) : m_run(run)
{
    std::vector<int> owners;
    const std::vector<Visit> visits = visitsOf(run, m_counts, owners);
    const auto at = [&visits](int index) { return visits[static_cast<size_t>(index)]; };
    const auto isShown = [&](int visit) {
        return visit < 0 || iterationOf(at(visit).scope) == at(visit).iteration;
    };

    const auto chosen = std::ranges::find_if(visits, [&](const Visit& visit) {
        return visit.scope == choice.scope &&
               visit.iteration == std::min(choice.iteration, iterationCount(choice.scope) - 1);
    });
    std::vector<int> path;
    for (int visit = chosen != visits.end() ? static_cast<int>(chosen - visits.begin()) : -1; visit >= 0;
         visit = at(visit).parent) {
        path.push_back(visit);
        m_shown[at(visit).scope] = at(visit).iteration;
    }
    // What the chosen iteration does has the first claim on a function, then what its caller does, and so on.
    path.push_back(-1);
    for (const int root : path)
        for (int visit = root + 1; visit < std::ssize(visits) && at(visit).parent >= root; ++visit)
            if (isShown(at(visit).parent))
                m_shown.emplace(at(visit).scope, at(visit).iteration);

    for (size_t i = 0; i < run.events.size(); ++i)
        if (isShown(owners[i]))
            m_events.push_back(&run.events[i]);
}

int Moment::iterationCount(int scope) const
{
    return m_counts.contains(scope) ? m_counts.at(scope) : 0;
}

int Moment::iterationOf(int scope) const
{
    return m_shown.contains(scope) ? m_shown.at(scope) : -1;
}

std::vector<int> Moment::repeatedScopes() const
{
    std::vector<int> scopes;
    for (const auto& [scope, count] : m_counts)
        if (count > 1)
            scopes.push_back(scope);
    return scopes;
}

int Moment::scopeNear(const QString& file, int line) const
{
    const auto& sites = m_run.code->sites;
    int scope = -1;
    for (int i = 0, nearest = 0; i < std::ssize(sites); ++i) {
        const glsl::Site& site = sites[static_cast<size_t>(i)];
        if (site.location.file == file && site.location.line <= line && site.location.line >= nearest &&
            site.kind != Kind::Counter) {
            nearest = site.location.line;
            scope = site.kind == Kind::Iteration ? i : site.scope;
        }
    }
    while (scope >= 0 && iterationCount(scope) < 2)
        scope = sites[static_cast<size_t>(scope)].scope;
    for (const auto& [other, count] : m_counts)
        if (scope < 0 && count > 1 && sites[static_cast<size_t>(other)].location.file == file)
            scope = other;
    return scope;
}

QString formatValue(const glsl::Type& type, std::span<const double> numbers)
{
    QStringList parts;
    for (const double number : numbers) {
        if (type.base == glsl::BaseType::Bool)
            parts << (number != 0 ? "true" : "false");
        else if (type.isWhole())
            parts << QString::number(number, 'f', 0);
        else if (!std::isfinite(number))
            parts << (std::isnan(number) ? "NaN" : number > 0 ? "∞" : "-∞");
        else
            parts << QString::number(number + 0.0, 'g',
                                     std::abs(number) >= 1000 && std::abs(number) < 1e6 ? 6
                                     : std::abs(number) < 0.1                           ? 2
                                                                                        : 3);
    }
    return parts.size() == 1 ? parts.first() : '(' + parts.join(", ") + ')';
}

} // namespace lambent
