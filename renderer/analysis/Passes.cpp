#include "analysis/Passes.h"
#include <set>

namespace lambent {

using Kind = glsl::Site::Kind;

Moment::Moment(const Run& run, PassChoice choice) : m_run(run)
{
    for (size_t i = 0; i < run.events.size(); ++i)
        if (run.siteOf(run.events[i]).kind == Kind::Pass)
            m_starts[run.events[i].site].push_back(i);

    size_t begin = 0;
    size_t end = run.events.size();
    if (const auto chosen = m_starts.find(choice.scope); chosen != m_starts.end()) {
        const auto pass = static_cast<size_t>(std::clamp(choice.pass, 0, passCount(choice.scope) - 1));
        begin = chosen->second[pass];
        end = pass + 1 < chosen->second.size() ? chosen->second[pass + 1] : end;
    }
    std::set<int> around;
    for (int scope = m_starts.contains(choice.scope) ? choice.scope : -1; scope >= 0;
         scope = run.code->sites[static_cast<size_t>(scope)].scope)
        around.insert(scope);
    // A caller is still in its pass: it has something more to do before its next one begins.
    std::map<int, Kind> nextKind;
    for (size_t i = run.events.size(); i-- > begin;) {
        const glsl::Site& site = run.siteOf(run.events[i]);
        nextKind[site.kind == Kind::Pass ? run.events[i].site : site.scope] = site.kind;
    }
    for (const auto& [scope, starts] : m_starts) {
        const auto next = std::ranges::upper_bound(starts, begin);
        const bool isWithin =
            !around.contains(scope) && next != starts.end() && *next < end && nextKind[scope] == Kind::Pass;
        m_shown[scope] =
            std::max(static_cast<int>(next - starts.begin()) - (isWithin && choice.scope >= 0 ? 0 : 1), 0);
    }

    std::map<int, int> current;
    for (const Run::Event& event : run.events) {
        const glsl::Site& site = run.siteOf(event);
        const int scope = site.kind == Kind::Pass ? event.site : site.scope;
        current[scope] += site.kind == Kind::Pass ? 1 : 0;
        if (current[scope] - 1 == passOf(scope))
            m_events.push_back(&event);
    }
}

int Moment::passCount(int scope) const
{
    return m_starts.contains(scope) ? static_cast<int>(m_starts.at(scope).size()) : 0;
}

int Moment::passOf(int scope) const
{
    return m_shown.contains(scope) ? m_shown.at(scope) : 0;
}

std::vector<int> Moment::repeatedScopes() const
{
    std::vector<int> scopes;
    for (const auto& [scope, starts] : m_starts)
        if (starts.size() > 1)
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
            scope = site.kind == Kind::Pass ? i : site.scope;
        }
    }
    while (scope >= 0 && passCount(scope) < 2)
        scope = sites[static_cast<size_t>(scope)].scope;
    for (const auto& [other, starts] : m_starts)
        if (scope < 0 && starts.size() > 1 && sites[static_cast<size_t>(other)].location.file == file)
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
