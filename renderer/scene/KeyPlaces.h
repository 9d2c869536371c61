#pragma once

#include "base/Diagnostic.h"

#include <QHash>

namespace lambent {

/// Where each key and list item stands in valid JSON, by its dotted path. Qt's parser keeps no positions.
QHash<QString, Location> findKeyPlaces(QStringView json, const QString& file);

} // namespace lambent
