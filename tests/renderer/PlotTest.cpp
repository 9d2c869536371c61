#include "analysis/Plots.h"
#include "support/Rendering.h"

namespace lambent::test {
namespace {

class Plotting : public Rendering {
protected:
    static constexpr double radius = 6;
    static constexpr double gain = 0.5 * 3; // The material's color times the light's intensity.

    static Scene sceneOf(const QString& preset)
    {
        Scene scene = readPreset(preset);
        scene.material = {.diffuse = glm::vec3(0.5F), .specular = glm::vec3(0.25F), .shininess = 10};
        scene.model.transform = {};
        scene.lights = {{.intensity = 3, .position = {0, 3, 0}, .radius = radius}};
        return scene;
    }

    Plot expectCurve(const Scene& scene, PlotKind kind, const std::function<double(double)>& formula)
    {
        const Slicing slicing;
        Bench bench(renderer, renderer.build({scene}), {scene}, slicing);
        Plot plot = measurePlot(bench, scene, 0, kind, reachOf(scene, 0));
        EXPECT_GT(plot.points.size(), 100);
        for (const QPointF& point : plot.points)
            if (const double expected = formula(point.x());
                std::abs(point.y() - expected) > 1e-3 + 2e-3 * expected)
                return ADD_FAILURE() << scene.title.toStdString() << " at " << point.x() << ": " << point.y()
                                     << ", not " << expected,
                       plot;
        return plot;
    }

    /// The library's, two units from the light.
    static constexpr double arrives = (1 - 4 / (radius * radius)) / (1 + 4);
};

TEST_F(Plotting, TheFalloffIsEachAttenuationFormula)
{
    const auto window = [](double d, double power) { return std::max(1 - std::pow(d / radius, power), 0.0); };
    const std::map<QString, std::function<double(double)>> formulas{
        {"inverse-square", [](double d) { return 1 / (d * d); }},
        {"quadratic", [](double d) { return 1 / (1 + d * d / 2.25); }},
        {"linear", [](double d) { return 1 / (1 + d / 1.5); }},
        {"cutoff", [&](double d) { return window(d, 3) / (1 + d * d); }},
        {"classic", [](double d) { return 1 / (0.5 + 0.25 * d + 0.75 * d * d); }},
        {"windowed", [&](double d) { return std::pow(window(d, 4), 2) / (1 + d * d); }},
        {"sphere", [](double d) { return 2 / (d * d + 0.16 + d * std::sqrt(d * d + 0.16)); }}};
    for (const auto& [name, formula] : formulas) {
        Scene scene = sceneOf("attenuation-" + name);
        for (const auto& [uniform, value] : {std::pair("halfDistance", 1.5),
                                             {"cutoffPower", 3},
                                             {"constantTerm", 0.5},
                                             {"linearTerm", 0.25},
                                             {"quadraticTerm", 0.75},
                                             {"sourceRadius", 0.4}})
            scene.uniforms[uniform] = {{value}};
        const Plot plot =
            expectCurve(scene, PlotKind::Falloff, [&formula](double d) { return gain * formula(d); });
        EXPECT_GT(plot.points.last().x(), radius);
        if (name == "cutoff")
            EXPECT_EQ(plot.radius, radius);
    }
}

TEST_F(Plotting, LambertsLawIsACosine)
{
    expectCurve(sceneOf("phong"), PlotKind::Cosine,
                [](double degrees) { return gain * arrives * std::max(std::cos(glm::radians(degrees)), 0.0); });
}

TEST_F(Plotting, PhongsLobeLiesAroundTheMirroredRay)
{
    expectCurve(sceneOf("phong"), PlotKind::Lobe, [](double degrees) {
        return 3 * arrives *
               (0.5 * std::sqrt(0.5) +
                0.25 * std::pow(std::max(std::cos(glm::radians(degrees - 45)), 0.0), 10));
    });
}

TEST_F(Plotting, AShaderWithoutLightsHasNone)
{
    const Scene scene = sceneWith({}, "1, 0, 0");
    const Slicing slicing;
    Bench bench(renderer, renderer.build({scene}), {scene}, slicing);
    EXPECT_TRUE(measurePlot(bench, scene, 0, PlotKind::Cosine, 1).points.empty());
}

} // namespace
} // namespace lambent::test
