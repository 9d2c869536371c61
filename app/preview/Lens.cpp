#include "preview/Lens.h"

#include "scene/Pose.h"

namespace lambent {
namespace {

constexpr float nearestDepth = 0.01F;

} // namespace

Lens::Lens(const Camera& camera, QSizeF size)
    : m_view(viewMatrix(camera)), m_center(size.width() / 2, size.height() / 2),
      m_focalLength(static_cast<float>(size.height()) / 2 / std::tan(glm::radians(camera.fov) / 2))
{
}

float Lens::depthOf(glm::vec3 world) const
{
    return -(m_view * glm::vec4(world, 1)).z;
}

QPointF Lens::project(glm::vec3 world) const
{
    const glm::vec3 seen = m_view * glm::vec4(world, 1);
    return m_center + QPointF(seen.x, -seen.y) * (m_focalLength / std::max(-seen.z, nearestDepth));
}

std::optional<QLineF> Lens::project(glm::vec3 from, glm::vec3 to) const
{
    constexpr float nearest = 10 * nearestDepth;
    if (depthOf(from) > depthOf(to))
        std::swap(from, to);
    if (depthOf(to) <= nearest)
        return std::nullopt;
    if (depthOf(from) < nearest)
        from = glm::mix(from, to, (nearest - depthOf(from)) / (depthOf(to) - depthOf(from)));
    return QLineF(project(from), project(to));
}

glm::vec3 Lens::unproject(QPointF point, float depth) const
{
    const QPointF offset = (point - m_center) * (depth / m_focalLength);
    return glm::inverse(m_view) * glm::vec4(offset.x(), -offset.y(), -depth, 1);
}

} // namespace lambent
