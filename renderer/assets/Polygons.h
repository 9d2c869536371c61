#pragma once

#include <QtGlobal>

#include <glm/glm.hpp>

#include <span>
#include <vector>

namespace lambent {

/// Appends triangles that cover a polygon, which may be concave. `corners` are indices into `positions`.
void triangulate(std::span<const quint32> corners, std::span<const glm::vec3> positions,
                 std::vector<quint32>& triangles);

} // namespace lambent
