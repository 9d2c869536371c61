#pragma once

#include <QString>

#include <optional>

namespace lambent {

/// How well what has been typed picks out a name: lower is better, and empty is not at all. A beginning beats
/// the beginnings of the name's words, as `wN` for `worldNormal`; those beat a part from its middle.
std::optional<int> matchRank(QStringView typed, QStringView name);

} // namespace lambent
