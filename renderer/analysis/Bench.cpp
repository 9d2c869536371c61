#include "analysis/Bench.h"

#include "scene/Pose.h"

#include <glm/gtc/matrix_transform.hpp>

namespace lambent {

Bench::Bench(Renderer& renderer, Build build, const Snapshot& snapshot, const Slicing& slicing)
    : m_renderer(renderer), m_build(std::move(build)), m_slicing(slicing)
{
    const Scene& scene = snapshot.scene;
    Scene& empty = m_empty.scene;
    empty.shaders = scene.shaders;
    empty.uniforms = scene.uniforms;
    empty.lights.clear();
    empty.ambient = {glm::vec3(0), glm::vec3(0), glm::vec3(0)};
    empty.environment = {.source = "white", .intensity = 0};
    empty.display.srgb = scene.display.srgb;
    empty.loopBudget = scene.loopBudget;
}

glm::vec3 Bench::tilted(float degrees)
{
    return {std::sin(glm::radians(degrees)), std::cos(glm::radians(degrees)), 0};
}

glm::vec3 Bench::colorFor(const Setup& setup)
{
    constexpr float eyeDistance = 4;
    Snapshot snapshot = m_empty;
    Scene& scene = snapshot.scene;
    // The plane has a vertex in its middle, so lighting at the vertices is measured exactly too.
    scene.model.shape = {.source = "plane", .detail = 8};
    scene.camera = {.position = eyeDistance * setup.toEye, .fov = 2};
    scene.material = setup.material;
    scene.ambient.color = glm::vec3(setup.ambient);
    Light& light = scene.lights.emplace_back(setup.light);
    light.position = setup.distance * setup.toLight;
    light.direction = -setup.toLight;
    const View view{.size = {1, 1}, .uniforms = {{glsl::colorSlackUniform, {{setup.liftsClamp ? 1e30 : 0}}}}};
    const QImage pixel = m_renderer.measure({m_build, snapshot, view, m_slicing, m_pace, m_history});
    const glm::vec3 color = *reinterpret_cast<const glm::vec4*>(pixel.constBits());
    return color.r == glsl::notReached ? glm::vec3(0) : color;
}

Trace Bench::traceAt(const TracedBuild& traced, const Scene& scene, glm::vec3 point)
{
    constexpr int side = 4001; // So that the pixel is as good as the point.
    const glm::vec3 window = glm::project(point, viewMatrix(scene.camera), projectionMatrix(scene.camera, 1),
                                          glm::vec4(0, 0, side, side));
    return m_renderer.trace(traced, {scene}, {{side, side}},
                            {static_cast<int>(window.x), side - 1 - static_cast<int>(window.y)}, m_slicing,
                            m_history);
}

} // namespace lambent
