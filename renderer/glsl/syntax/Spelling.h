#pragma once

#include <QStringList>

namespace lambent::glsl {

/// The candidate that a slip of the fingers would most easily turn into `word`; of equals, the first. Empty if
/// none is near.
QString nearestName(QStringView word, const QStringList& candidates);

/// ". Did you mean 'name'?", or nothing for an empty name.
QString didYouMean(const QString& name);

/// Goes before a name that the core profile or the library has another use for.
inline constexpr QLatin1String renamePrefix("lambent_");

/// Puts the user's own names back into text that may hold renamed ones.
QString asWritten(QString text);

} // namespace lambent::glsl
