#pragma once

#include "assets/Assets.h"

namespace lambent {

/// Reads a model as one mesh, with its nodes' transforms applied, centered and scaled to fit the unit sphere.
/// Throws Failure.
Asset importModel(const QString& path, const ReadingObserver& observer = {});

// Every reader applies these. They throw Failure.
void requireTriangles(size_t count, const QString& path);
void requireFinite(glm::vec3 position, const QString& path);

} // namespace lambent
