#include "viewport/Navigation.h"

#include "scene/Pose.h"

namespace lambent {
namespace {

glm::vec3 backward(const Camera& camera)
{
    return unitOr(camera.position - camera.target, {0, 0, 1});
}

float distanceOf(const Camera& camera)
{
    return glm::distance(camera.position, camera.target);
}

} // namespace

Camera orbited(Camera camera, QPointF drag)
{
    constexpr double radiansPerPoint = 0.008;
    constexpr double steepest = 1.55; // Just short of straight up, where left and right would flip.
    const glm::dvec3 from = backward(camera);
    const double bearing = std::atan2(from.x, from.z) - drag.x() * radiansPerPoint;
    const double height =
        std::clamp(std::asin(std::clamp(from.y, -1.0, 1.0)) + drag.y() * radiansPerPoint, -steepest, steepest);
    const glm::vec3 to(std::sin(bearing) * std::cos(height), std::sin(height),
                       std::cos(bearing) * std::cos(height));
    camera.position = tidy(camera.target + distanceOf(camera) * to);
    return camera;
}

Camera panned(Camera camera, QPointF drag, QSizeF size)
{
    const Lens lens(camera, size);
    const glm::vec3 shift = lens.unproject({}, distanceOf(camera)) - lens.unproject(drag, distanceOf(camera));
    camera.position = tidy(camera.position + shift);
    camera.target = tidy(camera.target + shift);
    return camera;
}

Camera zoomed(Camera camera, double steps)
{
    const float distance =
        std::clamp(distanceOf(camera) * static_cast<float>(std::pow(0.88, steps)), 0.1F, 1e5F);
    camera.position = tidy(camera.target + distance * backward(camera));
    return camera;
}

Camera framed(Camera camera, const Bounds& bounds, QSizeF size)
{
    if (bounds.isEmpty())
        return camera;
    const float tangent = std::tan(glm::radians(camera.fov) / 2) *
                          std::min(1.0F, static_cast<float>(size.width() / size.height()));
    const float distance = std::max(bounds.radius(), 0.05F) / std::sin(std::atan(tangent));
    camera.position = tidy(bounds.center() + distance * backward(camera));
    camera.target = tidy(bounds.center());
    return camera;
}

glm::vec3 tidy(glm::vec3 v)
{
    return glm::clamp(glm::round(glm::dvec3(v) * 1000.0) / 1000.0 + 0.0, -1e8, 1e8);
}

} // namespace lambent
