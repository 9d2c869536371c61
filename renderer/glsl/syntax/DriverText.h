#pragma once

#include "syntax/Unit.h"

namespace lambent::glsl {

/// Another spelling for some tokens, by their index.
using Rewrites = std::map<Index, QString>;

/// A stage as the driver gets it, with the way back to the user's files. It holds no comments, macros or
/// #line directives, so editing a comment changes nothing here and no driver has to count lines.
class DriverText {
public:
    DriverText() = default;
    DriverText(const TokenStream& stream, const Rewrites& rewrites);

    const QByteArray& text() const { return m_text; }

    /// Where a line and column of text() came from. Without a column (0), the whole of that line's code.
    Location locate(int line, int column, const TokenStream& stream) const;

private:
    struct Placed {
        int line;
        int column;
    };

    QByteArray m_text;
    std::vector<Placed> m_places; ///< One for each token.
};

} // namespace lambent::glsl
