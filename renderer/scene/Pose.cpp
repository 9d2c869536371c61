#include "scene/Pose.h"

#include "base/Color.h"

#include <glm/gtc/matrix_transform.hpp>

namespace lambent {
namespace {

constexpr glm::vec3 up{0, 1, 0};

float turned(float degreesPerSecond, double time)
{
    return static_cast<float>(std::fmod(degreesPerSecond * time, 360.0));
}

glm::mat4 rotation(float degrees, glm::vec3 axis)
{
    return glm::rotate(glm::mat4(1), glm::radians(degrees), axis);
}

} // namespace

glm::vec3 unitOr(glm::vec3 v, glm::vec3 fallback)
{
    const double length = glm::length(glm::dvec3(v));
    return length > 0 && std::isfinite(length) ? glm::vec3(glm::dvec3(v) / length) : fallback;
}

glm::mat4 lookAlong(glm::vec3 eye, glm::vec3 forward)
{
    forward = unitOr(forward, {0, 0, -1});
    const bool vertical = glm::length(glm::cross(forward, up)) < 1e-6F;
    const glm::vec3 top = vertical ? glm::vec3(0, 0, forward.y) : up;
    return glm::translate(glm::lookAt(glm::vec3(0), forward, top), -eye);
}

Viewpoint viewpointOf(const Light& light, glm::vec3 center, float radius)
{
    radius = std::max(radius, 1e-3F);
    if (light.type == LightType::Directional)
        return {lookAlong(center, light.direction),
                glm::ortho(-radius, radius, -radius, radius, -radius, 7 * radius)};
    constexpr float widest = glm::radians(70.0F);
    const float distance = glm::distance(light.position, center);
    const float ofObjects = distance > radius ? std::asin(radius / distance) : glm::pi<float>();
    const float ofCone =
        light.type == LightType::Spot ? glm::radians(std::max(light.outerAngle, 0.5F)) : ofObjects;
    return {lookAlong(light.position, ofCone < ofObjects ? light.direction : center - light.position),
            glm::perspective(2 * std::min({ofObjects, ofCone, widest}), 1.0F,
                             std::max(distance - radius, radius / 8), distance + 7 * radius)};
}

glm::mat4 viewMatrix(const Camera& camera)
{
    return lookAlong(camera.position, camera.target - camera.position);
}

glm::vec2 depthRange(const Camera& camera)
{
    // The near plane follows the zoom, which keeps depth precise from close up and from afar.
    const float distance = std::max(glm::distance(camera.position, camera.target), 0.01F);
    return {distance / 100, 1000 + 100 * distance};
}

glm::mat4 projectionMatrix(const Camera& camera, float aspect)
{
    return glm::perspective(glm::radians(camera.fov), aspect, depthRange(camera).x, depthRange(camera).y);
}

glm::mat4 modelMatrix(const Transform& transform, float spinDegrees)
{
    const glm::vec3 angles = transform.rotation;
    return glm::translate(glm::mat4(1), transform.position) * rotation(spinDegrees, up) *
           rotation(angles.z, {0, 0, 1}) * rotation(angles.y, up) * rotation(angles.x, {1, 0, 0}) *
           glm::scale(glm::mat4(1), transform.scale);
}

glm::mat4 modelMatrix(const Model& model, double time)
{
    return modelMatrix(model.transform, turned(model.spin, time));
}

glm::mat3 normalMatrix(const glm::mat4& model)
{
    const glm::dmat3 m(model);
    const glm::dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
    const double determinant = glm::dot(m[0], cofactors[0]);
    return std::abs(determinant) > 1e-24 ? cofactors / determinant : cofactors;
}

glm::mat4 lightToWorld(const Light& light, const Scene& scene, double time)
{
    const glm::mat4 orbit = rotation(turned(light.orbit, time), up);
    switch (light.space) {
    case LightSpace::Model:
        return modelMatrix(scene.model, time) * orbit;
    case LightSpace::Camera:
        return glm::inverse(viewMatrix(scene.camera)) * orbit;
    case LightSpace::World:
        break;
    }
    return orbit;
}

Light placedLight(const Light& light, const Scene& scene, double time)
{
    const glm::mat4 toWorld = lightToWorld(light, scene, time);
    Light placed = light;
    placed.position = toWorld * glm::vec4(light.position, 1);
    placed.direction = unitOr(toWorld * glm::vec4(light.direction, 0), -up);
    if (light.temperature)
        placed.color *= blackBodyColor(*light.temperature);
    placed.temperature.reset();
    placed.space = LightSpace::World;
    placed.orbit = 0;
    placed.unknown = {};
    return placed;
}

bool moves(const Scene& scene)
{
    return scene.model.spin != 0 ||
           std::ranges::any_of(scene.props, [](const Prop& prop) { return prop.model.spin != 0; }) ||
           std::ranges::any_of(scene.lights,
                               [](const Light& light) { return light.enabled && light.orbit != 0; });
}

glm::vec3 turnedAbout(glm::vec3 point, glm::vec3 center, float degrees)
{
    return center + glm::mat3(rotation(degrees, up)) * (point - center);
}

Scene withBake(Scene scene)
{
    if (const Bake now = bakeOf(scene); scene.bake.placements.empty() && !now.lights.empty())
        scene.bake = now;
    return scene;
}

Bake bakeOf(const Scene& scene)
{
    Bake bake{.floorHeight = scene.floorHeight, .unknown = scene.bake.unknown};
    for (const Light& light : scene.lights)
        if (light.enabled && light.isStatic)
            bake.lights.push_back(light.space == LightSpace::World ? light : placedLight(light, scene, 0));
    bake.placements.push_back({scene.model.transform});
    for (const Prop& prop : scene.props)
        bake.placements.push_back({prop.model.transform});
    return bake;
}

} // namespace lambent
