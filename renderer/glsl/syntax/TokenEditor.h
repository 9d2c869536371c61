#pragma once

#include "syntax/Unit.h"

namespace lambent::glsl {

/// Makes a new stream from a unit's, to be parsed again. New tokens take the place of the one beside them, so
/// messages still point at the user's text.
class TokenEditor {
public:
    /// `unit` must outlive this.
    explicit TokenEditor(const Unit& unit) : m_unit(unit) {}

    void replace(Index token, const QString& code) { m_edits[token].instead = code; }
    void remove(Index first, Index last);
    void before(Index token, const QString& code) { m_edits[token].before += code + ' '; }
    void after(Index token, const QString& code) { m_edits[token].after += ' ' + code; }

    /// The unit with the changes; empty if there are none.
    std::optional<Unit> result() const;

private:
    struct Edit {
        QString before;
        std::optional<QString> instead;
        QString after;
    };

    const Unit& m_unit;
    std::map<Index, Edit> m_edits;
};

/// The first token from `start` on that is spelled so; the last of all if there is none.
Index findToken(const Unit& unit, Index start, QStringView spelling);

} // namespace lambent::glsl
