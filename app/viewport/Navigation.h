#pragma once

#include "assets/Mesh.h"
#include "preview/Lens.h"

namespace lambent {

// `drag` is in widget points.
Camera orbited(Camera camera, QPointF drag);
Camera panned(Camera camera, QPointF drag, QSizeF size);
/// Positive steps come closer.
Camera zoomed(Camera camera, double steps);
/// Moves the camera so that all of `bounds` shows, seen from the same side.
Camera framed(Camera camera, const Bounds& bounds, QSizeF size);

/// Rounds to three decimals, so that what is dragged reads and saves well.
glm::vec3 tidy(glm::vec3 v);

} // namespace lambent
