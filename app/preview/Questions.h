#pragma once

#include "analysis/PassSummaries.h"
#include "analysis/Prober.h"
#include "analysis/ValueMaps.h"

namespace lambent {

/// What the user wants to know about a picture.
struct Questions {
    std::optional<QPointF> probe; ///< In fractions of the picture, from its top left.
    std::optional<VariableChoice> variable;
    bool marksOddPixels = false;
    std::shared_ptr<const Snapshot> pinned; ///< A, to compare with.
    bool subtracts = false;
    ProbeRequest probeDetails; ///< Its spot's place is not used, since `probe` has that.
    bool wantsPasses = false;
    QString buffer;      ///< The block of a storage buffer to read,
    qint64 firstRow = 0; ///< and where.

    /// Whether anything is asked that shows over the picture.
    bool isInspecting() const { return probe || variable || marksOddPixels || pinned; }
    bool operator==(const Questions&) const = default;
};

struct Answers {
    std::shared_ptr<const Trace> trace;
    QPointF probed;           ///< Where that point of the surface is by now, as Questions::probe.
    bool probeMissed = false; ///< There was nothing under the click.
    QString probedPass;       ///< The pass whose target has the layers, if that is not the picture.
    std::vector<Layer> layers;
    std::optional<size_t> layer; ///< The one that `trace` is of.
    std::vector<PassSummary> passes;
    std::optional<BufferTable> table;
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
