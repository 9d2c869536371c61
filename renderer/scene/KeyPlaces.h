#pragma once

#include "base/Diagnostic.h"

#include <QHash>

namespace lambent {

/// Where each key and list item stands, by its dotted path.
using KeyLocations = QHash<QString, Location>;

/// What Qt's JSON parser does not tell: where the keys stand, and which of them it has dropped.
struct KeyPlaces {
    struct Duplicate {
        QString path;
        Location dropped;
        int keptLine = 0;
    };

    KeyLocations places;
    /// The keys that an object has again further down. The last one counts.
    std::vector<Duplicate> duplicates;
};

/// Gives each diagnostic about a key the line of that key, or else of the nearest one around it.
Diagnostics placedAtKeys(Diagnostics diagnostics, const KeyLocations& keys);

/// `json` must be valid.
KeyPlaces findKeyPlaces(QStringView json, const QString& file);

} // namespace lambent
