#pragma once

#include "syntax/DriverText.h"

namespace lambent::glsl {

/// Collects changes to a stage that leave one another intact. No text may hold a line break.
class Rewriter {
public:
    Rewriter(const Unit& unit, Rewrites renames) : m_unit(unit), m_spellings(std::move(renames)) {}

    void replace(Index token, const QString& text) { m_spellings[token] = text; }
    void before(Index token, const QString& text) { m_before[token] += text + ' '; }
    void after(Index token, const QString& text) { m_after[token] += ' ' + text + ' '; }
    /// Outside of whatever has been put there so far.
    void wrap(Index first, Index last, const QString& opening, const QString& closing)
    {
        m_before[first].prepend(opening);
        m_after[last] += closing;
    }
    /// With all that has been put around it.
    void erase(Index token)
    {
        m_before.erase(token);
        m_after.erase(token);
        replace(token, "");
    }
    /// Ahead of the user's declarations, and behind them.
    void atStart(const QString& text) { m_start += text.simplified() + ' '; }
    void atEnd(const QString& text) { m_end += ' ' + text.simplified() + ' '; }

    Rewrites rewrites() const;
    DriverText text() const { return {m_unit.stream, rewrites()}; }

private:
    const Unit& m_unit;
    Rewrites m_spellings;
    Rewrites m_before;
    Rewrites m_after;
    QString m_start;
    QString m_end;
};

} // namespace lambent::glsl
