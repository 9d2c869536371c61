#pragma once

#include "document/Document.h"

// What lets unsaved work survive a crash.

namespace lambent {

/// Empty if there is none that only the journal would keep.
std::optional<UnsavedWork> unsavedWorkOf(const Document& document);

/// Puts that work in the journal. The result is ready once it is on disk, and false if it could not be written.
std::shared_future<bool> keepUnsavedWork(Document& document);

/// Replaces all that is open. Files that have changed since the work was kept become conflicts.
void restoreWork(Document& document, const UnsavedWork& work);

} // namespace lambent
