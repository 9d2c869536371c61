#include "analysis/Plots.h"

#include "scene/Pose.h"

namespace lambent {
namespace {

Light lightOf(const Scene& scene, int index)
{
    if (scene.lights.empty())
        return {};
    Light light =
        placedLight(scene.lights[static_cast<size_t>(index < std::ssize(scene.lights) ? index : 0)], scene, 0);
    light.enabled = true;
    light.shadow = false;
    light.isStatic = false;
    return light;
}

} // namespace

double reachOf(const Scene& scene, int light)
{
    return std::clamp(1.15 * lightOf(scene, light).radius, 1.0, 100.0);
}

Plot measurePlot(Bench& bench, const Scene& scene, int light, PlotKind kind, double reach)
{
    Plot plot;
    if (!bench.isLit())
        return plot;
    Bench::Setup setup{.light = lightOf(scene, light), .material = scene.material};
    if (bench.source().readsWith(scene.uniforms).has("lights.radius") &&
        setup.light.type != LightType::Directional)
        plot.radius = setup.light.radius;
    // As far as it is from the model's surface, but well within its radius.
    setup.distance = std::clamp(glm::distance(setup.light.position, scene.model.transform.position) - 1, 0.25F,
                                std::max(0.6F * setup.light.radius, 0.25F));
    setup.material.emissive = glm::vec3(0);
    if (kind != PlotKind::Lobe) {
        // Highlights are left out, and the eye stays clear of one that the shader has built in.
        setup.material.specular = glm::vec3(0);
        setup.toEye = glm::normalize(glm::vec3(0, 1, 2));
    }

    constexpr int steps = 120;
    for (int step = 0; step <= steps; ++step) {
        const double share = static_cast<double>(step) / steps;
        double x = 0;
        if (kind == PlotKind::Falloff) { // Densest near the light, where the curve bends most.
            x = reach * std::pow(0.05 + 0.95 * share, 2);
            setup.distance = static_cast<float>(x);
        } else if (kind == PlotKind::Cosine) {
            x = 180 * share;
            setup.toLight = Bench::tilted(static_cast<float>(x));
        } else {
            x = std::clamp(180 * share - 90, -89.0, 89.0);
            setup.toLight = Bench::tilted(-lobeIncidence);
            setup.toEye = Bench::tilted(static_cast<float>(x));
        }
        plot.points << QPointF(x, brightnessOf(bench.colorFor(setup)));
    }
    return plot;
}

} // namespace lambent
