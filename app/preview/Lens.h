#pragma once

#include "scene/Scene.h"

#include <QLineF>
#include <QSizeF>

namespace lambent {

/// Goes between world space and the points of a widget that shows the camera's picture.
class Lens {
public:
    Lens(const Camera& camera, QSizeF size);

    /// The point's distance along the view. It is negative behind the eye.
    float depthOf(glm::vec3 world) const;
    /// A point behind the eye lands far outside the widget, on its own side.
    QPointF project(glm::vec3 world) const;
    /// The part of a segment that is in front of the eye.
    std::optional<QLineF> project(glm::vec3 from, glm::vec3 to) const;
    glm::vec3 unproject(QPointF point, float depth) const;

private:
    glm::mat4 m_view;
    QPointF m_center;
    float m_focalLength;
};

} // namespace lambent
