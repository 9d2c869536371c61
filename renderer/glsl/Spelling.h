#pragma once

#include <QStringList>

namespace lambent::glsl {

/// The candidate that a slip of the fingers would most easily turn into `word`; of equals, the first. Empty if
/// none is near.
QString nearestName(QStringView word, const QStringList& candidates);

/// ". Did you mean 'name'?", or nothing for an empty name.
QString didYouMean(const QString& name);

} // namespace lambent::glsl
