#pragma once

#include "assets/Assets.h"

namespace lambent {

/// Reads a model as one mesh, with its nodes' transforms applied, centered and scaled to fit the unit sphere.
/// Throws Failure.
Asset importModel(const QString& path, const ReadingObserver& observer = {});

} // namespace lambent
