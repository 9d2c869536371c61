#pragma once

#include "analysis/Iterations.h"
#include "scene/Scene.h"

namespace lambent {

struct Arrow {
    QString label;          ///< N, L, V, R or H; or the name of one that the user has added.
    glm::vec3 direction{0}; ///< In world space, of unit length.
};

/// The vectors of lighting at a probed point of a surface. Each is the shader's own, in the iteration that is
/// shown, if it has a vec3 whose name says so. `light` is the scene's to fall back on, placed in world space.
std::vector<Arrow> arrowsOf(const Trace::Surface& surface, const Moment& moment, const Camera& camera,
                            const std::optional<Light>& light, const QStringList& added);

/// Whether a value is more likely a color than a direction or a place.
bool looksLikeColor(const glsl::Site& site, std::span<const double> numbers);

double degreesBetween(const Arrow& a, const Arrow& b);

} // namespace lambent
