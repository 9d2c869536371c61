#pragma once

#include "analysis/ValueMaps.h"

namespace lambent {

/// What the user wants to know about a picture.
struct Questions {
    std::optional<QPointF> probe; ///< In fractions of the picture, from its top left.
    std::optional<VariableChoice> variable;
    bool marksOddPixels = false;
    std::shared_ptr<const Snapshot> pinned; ///< A, to compare with.
    bool subtracts = false;

    bool operator==(const Questions&) const = default;
};

struct Answers {
    std::shared_ptr<const Trace> trace;
    QPointF probed;           ///< Where that point of the surface is by now, as Questions::probe.
    bool probeMissed = false; ///< There was nothing under the click.
    std::optional<VariablePicture> variable;
    std::optional<OddPixels> oddPixels;
    QImage pinned;
    QImage present; ///< B, for as long as there is an A.
    std::optional<Difference> difference;
    QString trouble; ///< Why one is missing.

    Questions asked;
    bool fitsText = false; ///< They are not of an older shader that stands in for it.
};

} // namespace lambent
