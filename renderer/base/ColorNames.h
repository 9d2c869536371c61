#pragma once

#include <QString>

namespace lambent {

/// What the name of a variable or function suggests that a vector holds.
enum class NameHint {
    None,
    Geometry,      ///< A place, a direction or a size, as in "lightPos" or "N".
    ProbablyColor, ///< As in "albedo" or "sky". That is enough to show a swatch.
    Color,         ///< The name has the word itself. That is enough to make a uniform a color picker.
};

NameHint hintOfName(const QString& name);

inline bool suggestsColor(const QString& name)
{
    return hintOfName(name) >= NameHint::ProbablyColor;
}

} // namespace lambent
