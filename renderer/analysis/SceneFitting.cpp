#include "analysis/SceneFitting.h"

#include "inputs/LightSlots.h"
#include "scene/Presets.h"

namespace lambent {
namespace {

bool reads(const glsl::ProgramSource& program, std::initializer_list<Meaning> meanings)
{
    return std::ranges::any_of(program.inputs, [&](const glsl::Input& input) {
        return input.isRead && !input.fromLibrary && std::ranges::count(meanings, input.binding.meaning) > 0;
    });
}

void provideLights(Scene& scene, const std::map<LightKind, int>& capacity)
{
    const auto hasPlace = [&](const Light& light) {
        return capacity.contains(LightKind::Any) || capacity.contains(kindOf(light));
    };
    for (const LightKind kind : {LightKind::Point, LightKind::Directional, LightKind::Spot}) {
        const LightType type = typeOf(kind);
        if (!capacity.contains(kind) || std::ranges::count(scene.lights, type, &Light::type) > 0)
            continue;
        auto light = std::ranges::find_if_not(scene.lights, hasPlace);
        if (light == scene.lights.end() && scene.lights.size() < maxLights) {
            const glm::vec3 place =
                type == LightType::Spot ? glm::vec3(-1, -0.6F, 2.1F) : glm::vec3(-0.6F, 2, 0.6F);
            light = scene.lights.insert(
                light,
                {.intensity = scene.lights.empty() ? 1 : scene.lights[0].intensity / 3, .position = place});
        }
        if (light == scene.lights.end())
            continue;
        if (light->type == LightType::Point)
            light->direction = -light->position;
        light->type = type;
    }
}

/// How bright the lit side of a sphere comes out, from 0 to 1. Highlights are too small to count.
std::optional<double> brightnessOf(Renderer& renderer, const Build& build, const Snapshot& snapshot,
                                   const Slicing& slicing)
{
    constexpr int side = 32;
    Diagnostics ignored;
    const QImage picture = renderer.render(build, snapshot, {{side, side}, 0, false}, ignored, slicing);
    if (picture.isNull())
        return std::nullopt;
    std::vector<int> levels;
    for (int i = 0; i < side * side; ++i)
        levels.push_back(picture.pixelColor(i % side, i / side).value());
    const auto bright = levels.begin() + side * side * 96 / 100;
    std::ranges::nth_element(levels, bright);
    return *bright / 255.0;
}

float twoDigits(float number)
{
    return QString::number(number, 'g', 2).toFloat();
}

std::vector<Light> strengthened(std::vector<Light> lights, float factor)
{
    for (Light& light : lights)
        light.intensity = twoDigits(light.intensity * factor);
    return lights;
}

std::vector<Light> broughtNearer(std::vector<Light> lights, float factor)
{
    for (Light& light : lights)
        if (light.type != LightType::Directional)
            light.position = glm::round(light.position / factor * 20.0F) / 20.0F;
    return lights;
}

} // namespace

bool isForeign(const glsl::ProgramSource& program)
{
    const bool ownLighting = std::ranges::any_of(program.inputs, [](const glsl::Input& input) {
        return input.isRead && input.fromLibrary && infoOf(input.binding.meaning).is(MeaningInfo::OfLight);
    });
    return !ownLighting && !program.stages[Stage::Fragment]->unit.stream.usesLibrary();
}

void fitScene(Scene& scene, const glsl::ProgramSource& program, Arrival arrival)
{
    const bool trims = arrival == Arrival::Alone;
    if (arrival != Arrival::NewVersion) { // Tutorials encode for the screen themselves or not at all.
        scene.display.srgb = false;
        scene.display.toneMap = ToneMap::None;
        scene.display.exposure = 0;
    }
    const auto capacity = lightCapacityOf(program.inputs);
    if (trims && program.reads.samplesCubeMap)
        scene.environment.source = "day";
    if (capacity.empty())
        return;
    if (trims) {
        int room = 0;
        for (const auto& [kind, count] : capacity)
            room += count;
        scene.lights.resize(std::min<size_t>(scene.lights.size(), static_cast<size_t>(room)));
        scene.lights = strengthened(scene.lights, 1 / scene.lights[0].intensity);
        scene.lights[0].color = glm::vec3(1);
        if (reads(program, {Meaning::SurfaceMap}))
            scene.material.diffuse = glm::vec3(1);
    }
    constexpr float visibleAmbient = 0.12F; // Now that nothing encodes it.
    if (arrival != Arrival::NewVersion)
        scene.ambient.color = glm::max(scene.ambient.color, visibleAmbient);
    provideLights(scene, capacity);
    // Without an ambient light to multiply it by, the material's ambient color is all that keeps the shade dim.
    if (reads(program, {Meaning::Ambient}) && !reads(program, {Meaning::AmbientLight, Meaning::LightAmbient}) &&
        !scene.material.ambient)
        scene.material.ambient = glm::vec3(0.08F);
}

std::vector<Light> fitLights(Renderer& renderer, const Build& build, const Snapshot& snapshot, Arrival arrival,
                             const Slicing& slicing)
{
    constexpr double tooDark = 0.65;
    constexpr double tooBright = 0.97;
    constexpr double aim = 0.8;
    const std::vector<Light>& lights = snapshot.scene.lights;
    if (!build.canDraw() || build.report.source->coversView() ||
        lightCapacityOf(build.report.source->inputs).empty())
        return lights;

    // The lights are fitted to the shader, and not to a dark material or a far camera that the user has asked
    // for.
    Snapshot trial = snapshot;
    Scene& scene = trial.scene;
    scene = {};
    scene.shaders = snapshot.scene.shaders;
    scene.uniforms = snapshot.scene.uniforms;
    scene.model.shape.detail = 32;
    scene.camera = {.position = starterScene().camera.position, .fov = 24};
    fitScene(scene, *build.report.source, Arrival::Alone);
    if (arrival == Arrival::Pasted)
        scene.material = snapshot.scene.material;
    const auto measure = [&](const std::vector<Light>& candidate) {
        scene.lights = candidate;
        return brightnessOf(renderer, build, trial, slicing).value_or(aim);
    };
    const double start = measure(lights);
    // Lights that were set for an earlier version are changed only if they plainly fail.
    if (start > (arrival == Arrival::NewVersion ? tooDark / 3 : tooDark) && start < tooBright)
        return lights;

    // A shader that has its light's power built in answers only to distance.
    const bool byIntensity = build.report.source->reads.has("lights.intensity");
    const auto changed = [&](double stops) {
        return (byIntensity ? strengthened : broughtNearer)(lights, static_cast<float>(std::exp2(stops)));
    };
    double stays = 0;
    double crosses = start < aim ? (byIntensity ? 9 : 0.5) : (byIntensity ? -7 : -3.5);
    if ((measure(changed(crosses)) < aim) == (start < aim))
        return lights;
    for (int step = 0; step < 6; ++step) {
        const double middle = (stays + crosses) / 2;
        ((measure(changed(middle)) < aim) == (start < aim) ? stays : crosses) = middle;
    }
    return changed((stays + crosses) / 2);
}

} // namespace lambent
