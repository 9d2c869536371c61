#pragma once

#include "scene/Scene.h"

// Where things are at a moment in time. World space is right-handed, with y up; times are seconds.

namespace lambent {

/// The unit vector along `v`, or `fallback` if it has no direction.
glm::vec3 unitOr(glm::vec3 v, glm::vec3 fallback);

/// A view matrix that stays defined when looking straight up or down, or at the eye itself.
glm::mat4 lookAlong(glm::vec3 eye, glm::vec3 forward);

/// Where a pass looks from.
struct Viewpoint {
    glm::mat4 view{1};
    glm::mat4 projection{1};
};

/// How a placed light looks at the objects within `radius` of `center`: in parallel for a sun, and else in
/// perspective. It sees well past them, to where their shadows fall.
Viewpoint viewpointOf(const Light& light, glm::vec3 center, float radius);

glm::mat4 viewMatrix(const Camera& camera);
/// The distances of the near and the far plane.
glm::vec2 depthRange(const Camera& camera);
glm::mat4 projectionMatrix(const Camera& camera, float aspect);

glm::mat4 modelMatrix(const Transform& transform, float spinDegrees = 0);
glm::mat4 modelMatrix(const Model& model, double time);

/// The inverse transpose; for a model that is squashed flat, the limit of its direction.
glm::mat3 normalMatrix(const glm::mat4& model);

/// Takes the light's position and direction to world space.
glm::mat4 lightToWorld(const Light& light, const Scene& scene, double time);

/// The same light, still and in world space, with a unit direction and its temperature folded into its color.
Light placedLight(const Light& light, const Scene& scene, double time);

/// Whether anything but the shader depends on time.
bool moves(const Scene& scene);

/// What baking would record now: the enabled static lights and every object's place, at time 0.
Bake bakeOf(const Scene& scene);

/// Static lights that were never baked are baked where they stand, and from then on stay so.
Scene withBake(Scene scene);

/// A point turned about the vertical through `center`.
glm::vec3 turnedAbout(glm::vec3 point, glm::vec3 center, float degrees);

} // namespace lambent
