#pragma once

#include "base/Binding.h"

#include <optional>
#include <vector>

namespace lambent::binding {

/// Works out which vectors share a space. Shaders do mix spaces by mistake, so nothing here can fail: evidence
/// that goes against stronger evidence is ignored.
class SpaceSolver {
public:
    using Variable = int;
    static constexpr Variable none = -1;

    /// Reasons to think that two vectors are in one space, from the strongest down.
    enum class Evidence { Transformed, Added, Compared };

    Variable add(std::optional<Space> space = {});
    /// Takes effect with apply(). Either may be `none`.
    void note(Variable a, Variable b, Evidence evidence);
    void apply(Evidence evidence);
    /// Unless it has one already.
    void label(Variable variable, Space space);

    std::optional<Space> spaceOf(Variable variable) const;
    bool areSame(Variable a, Variable b) const { return a != none && b != none && rootOf(a) == rootOf(b); }

private:
    struct Entry {
        Variable parent = none;
        int size = 1;
        std::optional<Space> space;
    };
    struct Note {
        Variable a;
        Variable b;
        Evidence evidence;
    };

    size_t rootOf(Variable variable) const;

    std::vector<Entry> m_entries;
    std::vector<Note> m_notes;
};

} // namespace lambent::binding
