#pragma once

#include "base/Diagnostic.h"

#include <QHash>

namespace lambent {

/// What Qt's JSON parser does not tell: where the keys stand, and which of them it has dropped.
struct KeyPlaces {
    struct Duplicate {
        QString path;
        Location dropped;
        int keptLine = 0;
    };

    /// Each key and list item, by its dotted path.
    QHash<QString, Location> places;
    /// The keys that an object has again further down. The last one counts.
    std::vector<Duplicate> duplicates;
};

/// `json` must be valid.
KeyPlaces findKeyPlaces(QStringView json, const QString& file);

} // namespace lambent
