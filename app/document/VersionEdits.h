#pragma once

#include "document/Document.h"

// Making earlier versions of a document, and going back to them.

namespace lambent {

/// `snapshot` is what the thumbnail was drawn from.
void keepVersion(Document& document, const Snapshot& snapshot, const QImage& thumbnail);

/// Keeps the present state as a version, since it is about to be replaced. Throws Failure.
void rescuePresent(Document& document);

/// Brings back a version's texts and its scene, but not its camera. The present state is rescued first. Throws
/// Failure if that cannot be done.
void goBackTo(Document& document, Version wanted);

} // namespace lambent
