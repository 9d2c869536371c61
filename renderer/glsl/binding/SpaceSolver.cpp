#include "binding/SpaceSolver.h"

namespace lambent::binding {

SpaceSolver::Variable SpaceSolver::add(std::optional<Space> space)
{
    m_entries.push_back({.space = space});
    return static_cast<Variable>(m_entries.size()) - 1;
}

void SpaceSolver::note(Variable a, Variable b, Evidence evidence)
{
    if (a != none && b != none && a != b)
        m_notes.push_back({a, b, evidence});
}

void SpaceSolver::apply(Evidence evidence)
{
    for (const Note& note : m_notes) {
        size_t large = rootOf(note.a);
        size_t small = rootOf(note.b);
        if (m_entries[large].size < m_entries[small].size)
            std::swap(large, small);
        Entry& kept = m_entries[large];
        Entry& joined = m_entries[small];
        if (note.evidence != evidence || large == small ||
            (kept.space && joined.space && kept.space != joined.space))
            continue;
        joined.parent = static_cast<Variable>(large);
        kept.size += joined.size;
        kept.space = kept.space ? kept.space : joined.space;
    }
}

void SpaceSolver::label(Variable variable, Space space)
{
    if (variable != none && !spaceOf(variable))
        m_entries[rootOf(variable)].space = space;
}

std::optional<Space> SpaceSolver::spaceOf(Variable variable) const
{
    return variable == none ? std::nullopt : m_entries[rootOf(variable)].space;
}

size_t SpaceSolver::rootOf(Variable variable) const
{
    auto index = static_cast<size_t>(variable);
    while (m_entries[index].parent != none)
        index = static_cast<size_t>(m_entries[index].parent);
    return index;
}

} // namespace lambent::binding
