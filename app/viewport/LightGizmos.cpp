#include "viewport/LightGizmos.h"

#include "base/Color.h"
#include "scene/Pose.h"
#include "viewport/OverlayPainting.h"

#include <QPainter>

#include <numbers>

namespace lambent {
namespace {

constexpr double grabRadius = 14;
constexpr float fullTurn = 2 * std::numbers::pi_v<float>;

void paintHandle(QPainter& painter, const LightHandle& handle, const Light& light, const QColor& color,
                 bool selected)
{
    const double radius = handle.aims ? 4 : handle.atEdge ? 5 : 6;
    const bool filled = light.enabled && !handle.aims;
    if (filled && !handle.atEdge) {
        QList<QLineF> rays;
        for (int degrees = 0; degrees < 360; degrees += light.type == LightType::Directional ? 30 : 45) {
            const QPointF out = QLineF::fromPolar(1, degrees).p2();
            rays << QLineF(handle.point + out * (radius + 3.5),
                           handle.point + out * (radius + (selected ? 8 : 5.5)));
        }
        stroke(painter, rays, color, 1.5, selected ? 1 : 0.7F);
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(QColor(0, 0, 0, 130), 4));
    painter.drawEllipse(handle.point, radius, radius);
    painter.setBrush(filled ? QBrush(color) : QBrush());
    painter.setPen(QPen(selected ? QColor(Qt::white) : color, 1.5));
    painter.drawEllipse(handle.point, radius, radius);
}

} // namespace

LightGizmos::LightGizmos(const Scene& scene, double time, QSizeF size, int selected)
    : m_scene(scene), m_time(time), m_size(size), m_selected(selected), m_lens(scene.camera, size)
{
    for (int i = 0; i < std::ssize(scene.lights); ++i) {
        const Light light = placed(i);
        add(i, false,
            light.type == LightType::Directional ? scene.camera.target - sunDistance() * light.direction
                                                 : light.position);
        if (light.type == LightType::Spot && i == selected)
            add(i, true, light.position + reachOf(light) * light.direction);
    }
}

std::optional<LightHandle> LightGizmos::handleAt(QPointF point) const
{
    const auto distance = [&](const LightHandle& handle) {
        return QLineF(handle.point, point).length() - (handle.light == m_selected ? 1 : 0);
    };
    const auto nearest = std::ranges::min_element(m_handles, {}, distance);
    return nearest != m_handles.end() && distance(*nearest) <= grabRadius ? std::optional(*nearest)
                                                                          : std::nullopt;
}

Light LightGizmos::dragged(const LightHandle& handle, QPointF point, bool level) const
{
    const Camera& camera = m_scene.camera;
    const float targetDepth = m_lens.depthOf(camera.target);
    const float ownDepth = m_lens.depthOf(handle.world);
    glm::vec3 world = m_lens.unproject(point, ownDepth > targetDepth / 10 ? ownDepth : targetDepth / 2);
    const glm::vec3 ray = unitOr(world - camera.position, {0, 0, -1});

    Light light = m_scene.lights[static_cast<size_t>(handle.light)];
    if (light.type == LightType::Directional) {
        // The sun slides on a sphere around the target, on the half where it was picked up.
        const glm::vec3 closest = camera.position + ray * glm::dot(camera.target - camera.position, ray);
        const float offCenter = glm::distance(closest, camera.target);
        const float inward = std::sqrt(std::max(sunDistance() * sunDistance() - offCenter * offCenter, 0.0F));
        const bool nearSide = glm::dot(handle.world - camera.target, handle.world - camera.position) <= 0;
        world = closest + (nearSide ? -inward : inward) * ray;
    } else if (level) {
        // Along the floor, up the screen is away; a ray would miss the plane when it is seen edge on.
        const float depth = std::max(ownDepth, targetDepth / 10);
        const glm::vec3 across =
            m_lens.unproject({point.x(), handle.point.y()}, depth) - m_lens.unproject(handle.point, depth);
        const float away = glm::distance(m_lens.unproject({}, depth), m_lens.unproject({0, 1}, depth)) *
                           static_cast<float>(handle.point.y() - point.y());
        world = handle.world + across +
                2 * away * unitOr((camera.target - camera.position) * glm::vec3(1, 0, 1), {0, 0, -1});
    }

    const glm::mat4 toOwnSpace = glm::inverse(lightToWorld(light, m_scene, m_time));
    const glm::vec3 own = toOwnSpace * glm::vec4(world, 1);
    if (!std::isfinite(own.x + own.y + own.z)) // It is fixed to a model that has been squashed flat.
        return light;
    if (light.type == LightType::Directional)
        light.direction = tidy(unitOr(toOwnSpace * glm::vec4(camera.target - world, 0), light.direction));
    else if (handle.aims)
        light.direction = tidy(unitOr(own - light.position, light.direction));
    else
        light.position = tidy(own);
    return light;
}

void LightGizmos::paint(QPainter& painter) const
{
    for (const LightHandle& handle : m_handles) {
        const Light light = placed(handle.light);
        stroke(painter, guidesOf(handle, light), lightColor(light, m_scene.display.srgb), 1.2,
               handle.light == m_selected ? 0.7F : 0.45F);
        paintHandle(painter, handle, light, lightColor(light, m_scene.display.srgb),
                    handle.light == m_selected);
    }
}

QRegion LightGizmos::reach() const
{
    constexpr int margin = 24; // Holds a handle with its rays.
    QRegion region;
    for (const LightHandle& handle : m_handles) {
        QPolygonF points{handle.point};
        for (const QLineF& line : guidesOf(handle, placed(handle.light)))
            points << line.p1() << line.p2();
        region += (points.boundingRect().adjusted(-margin, -margin, margin, margin) & QRectF({}, m_size))
                      .toAlignedRect();
    }
    return region;
}

QList<QLineF> LightGizmos::guidesOf(const LightHandle& handle, const Light& light) const
{
    QList<QLineF> lines;
    if (handle.aims || !light.enabled)
        return lines;
    const auto add = [&](glm::vec3 from, glm::vec3 to) {
        if (const auto line = m_lens.project(from, to))
            lines << *line;
    };
    const glm::mat3 frame = glm::transpose(glm::mat3(lookAlong({}, light.direction)));
    const bool selected = handle.light == m_selected;
    if (light.type == LightType::Directional) {
        const float length = 0.3F * sunDistance();
        const glm::vec3 tip = handle.world + length * light.direction;
        const glm::vec3 side = unitOr(glm::cross(light.direction, tip - m_scene.camera.position), frame[0]);
        add(handle.world, tip);
        for (const float sign : {-1.0F, 1.0F})
            add(tip, tip + length * (0.1F * sign * side - 0.22F * light.direction));
    } else if (light.type == LightType::Spot) {
        constexpr int segments = 48;
        const float reach = selected ? reachOf(light) : 0.35F;
        const float angle = glm::radians(light.outerAngle);
        const auto rim = [&](int i) {
            const float turn = fullTurn * static_cast<float>(i) / segments;
            return light.position +
                   reach * (frame * glm::vec3(std::sin(angle) * glm::vec2(std::cos(turn), std::sin(turn)),
                                              -std::cos(angle)));
        };
        for (int i = 0; i < segments; ++i) {
            add(rim(i), rim(i + 1));
            if (i % (segments / 4) == 0)
                add(light.position, rim(i));
        }
    }
    return lines;
}

Light LightGizmos::placed(int index) const
{
    return placedLight(m_scene.lights[static_cast<size_t>(index)], m_scene, m_time);
}

float LightGizmos::reachOf(const Light& spot) const
{
    return std::max(0.6F * glm::distance(spot.position, m_scene.camera.target), 0.5F);
}

/// As far from the target as stays in view.
float LightGizmos::sunDistance() const
{
    const float narrowest = static_cast<float>(std::min(m_size.width() / m_size.height(), 1.0));
    const float halfAngle = std::atan(std::tan(glm::radians(m_scene.camera.fov) / 2) * narrowest);
    return 0.88F * std::sin(halfAngle) * m_lens.depthOf(m_scene.camera.target);
}

void LightGizmos::add(int light, bool aims, glm::vec3 world)
{
    const QPointF center(m_size.width() / 2, m_size.height() / 2);
    QPointF offset = m_lens.project(world) - center;
    if (m_lens.depthOf(world) <= 0 && offset.manhattanLength() < m_size.width() + m_size.height())
        offset += QPointF(0, m_size.width() + 2 * m_size.height()); // Straight behind: put it at the bottom.
    const double overshoot = std::max(std::abs(offset.x()) / std::max(center.x() - grabRadius, 1.0),
                                      std::abs(offset.y()) / std::max(center.y() - grabRadius, 1.0));
    m_handles.push_back({light, aims, world, center + offset / std::max(overshoot, 1.0), overshoot > 1});
}

QColor lightColor(const Light& placedLight, bool srgb)
{
    const glm::vec3 color = placedLight.color + 1e-6F;
    const glm::vec3 hue = color / std::max({color.r, color.g, color.b});

    return shownColor(hue, srgb);
}

} // namespace lambent
