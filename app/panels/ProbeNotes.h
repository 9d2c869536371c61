#pragma once

#include "editor/LineNotes.h"
#include "preview/Inspection.h"

namespace lambent {

/// `encodes` is whether the display does.
LineNote::Part describeValue(const glsl::Site& site, std::span<const double> numbers, bool encodes);

/// The probed values beside their lines, by file. A file that both stages include shows the fragment stage's.
QHash<QString, std::vector<LineNote>> notesOf(const Inspection& inspection, bool encodes);

} // namespace lambent
