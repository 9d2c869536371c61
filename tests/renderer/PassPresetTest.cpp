#include "scene/ProgramPlaces.h"
#include "support/Passes.h"

namespace lambent::test {
namespace {

/// Each test is of the point that a preset is there to make.
class PassPresets : public Passes {
protected:
    /// Without tone mapping and encoding, so that levels are light.
    static Scene linear(const QString& id)
    {
        Scene scene = readPreset(id);
        scene.display.srgb = false;
        scene.display.toneMap = ToneMap::None;
        return scene;
    }

    static Scene with(Scene scene, const QString& program, const QString& uniform, double value)
    {
        findProgram(scene, program)->uniforms[uniform] = {{value}};
        return scene;
    }

    static int countDifferent(const QImage& a, const QImage& b)
    {
        int count = 0;
        for (int y = 0; y < a.height(); ++y)
            for (int x = 0; x < a.width(); ++x)
                count += glm::distance(levelsAt(a, {x, y}), levelsAt(b, {x, y})) > 12 ? 1 : 0;
        return count;
    }
};

TEST_F(PassPresets, TransparencyLetsThroughWhatBothWallsLeave)
{
    Scene scene = with(with(linear("transparency"), mainName, "opacity", 0.3), mainName, "edge", 0);
    scene.props.clear();
    scene.lights.clear();
    scene.floor = false;
    scene.ambient.color = glm::vec3(0);
    scene.display.background = glm::vec3(1);
    EXPECT_TRUE(near(seenAt(scene, scene.model.transform.position), dvec3(255 * 0.7 * 0.7)));
}

TEST_F(PassPresets, AHologramOnlyAddsLight)
{
    const Scene scene = linear("hologram");
    const QImage on = render(scene);
    const QImage off = render(with(scene, mainName, "brightness", 0));
    EXPECT_GT(countDifferent(on, off), 500);
    for (int y = 0; y < size.height(); ++y)
        for (int x = 0; x < size.width(); ++x)
            ASSERT_TRUE(glm::all(glm::greaterThanEqual(levelsAt(on, {x, y}), levelsAt(off, {x, y}))));
}

TEST_F(PassPresets, WhatHasDissolvedLeavesNoShadow)
{
    const Scene gone = with(linear("dissolve"), mainName, "amount", 1);
    Scene empty = gone;
    empty.passes = {{.name = mainName, .objects = {"floor"}}};
    EXPECT_EQ(countDifferent(render(gone), render(empty)), 0);
    EXPECT_GT(countDifferent(render(with(gone, mainName, "amount", 0)), render(empty)), 3500);
}

TEST_F(PassPresets, AnOutlineIsAsThickNearAsFar)
{
    Scene scene = with(linear("outline"), "passes.outline", "width", 3);
    scene.model.shape.source = "sphere";
    for (const float distance : {6.0F, 15.0F}) {
        scene.camera.position = {0, 0, distance};
        const QImage picture = render(scene, {{400, 400}, 0, false});
        int dark = 0;
        for (int x = 200; x < 400; ++x)
            dark += levelsAt(picture, {x, 200}).g < 5 ? 1 : 0;
        EXPECT_NEAR(dark, 0.03 * 400, 1) << distance;
    }
}

TEST_F(PassPresets, BloomSpreadsTheLightAboveTheThresholdAndNoMore)
{
    Scene scene = linear("bloom");
    scene.props.clear();
    scene.lights.clear();
    scene.floor = false;
    scene.ambient.color = scene.display.background = glm::vec3(0);
    scene.camera = {.position = {0, -0.2F, 4}, .target = {0, -0.2F, 0}};
    scene.material.emissive = glm::vec3(0.55F);
    EXPECT_EQ(seenAt(scene, {0.9, -0.2, 0}), dvec3(0));
    scene.material.emissive = glm::vec3(0.8F);
    EXPECT_GT(seenAt(scene, {0.9, -0.2, 0}).r, 3);
    EXPECT_TRUE(near(seenAt(scene, {0, -0.2, 0}), dvec3(255 * (0.8 + 0.5 * (0.8 - 0.6)))));
}

TEST_F(PassPresets, GradingKeepsMiddleGrayAndTheLeftHalf)
{
    Scene scene = linear("color-grading");
    for (const char* tint : {"shadows", "highlights"})
        scene.passes[0].program.uniforms[tint] = {{1, 1, 1}};
    for (const auto& [before, after] : {std::pair(0.18, 0.18), {0.36, 0.18 * std::pow(2, 1.3)}}) {
        scene.display.background = glm::vec3(static_cast<float>(before));
        EXPECT_TRUE(near(levelsAt(render(scene), {2, 2}), dvec3(255 * before)));
        EXPECT_TRUE(near(levelsAt(render(scene), {157, 2}), dvec3(255 * after)));
    }
}

TEST_F(PassPresets, FogLeavesAnExponentialShare)
{
    Scene scene = linear("depth-fog");
    scene.lights.clear();
    scene.ambient.color = glm::vec3(0);
    const dvec3 center = scene.model.transform.position;
    const double away = glm::distance(dvec3(scene.camera.position), center) - 0.5;
    EXPECT_TRUE(near(seenAt(with(scene, "passes.fog", "start", 1), center),
                     255 * (1 - std::exp(-0.2 * (away - 1))) * dvec3(0.5, 0.58, 0.7)));
}

TEST_F(PassPresets, TheBiasRemovesAcneAndKeepsTheShadow)
{
    const Scene scene = linear("shadow-mapping");
    const dvec3 toLight = -glm::normalize(dvec3(scene.lights[0].direction));
    const dvec3 shade = 255.0 * dvec3(scene.floorMaterial.diffuse * scene.ambient.color);
    const dvec3 underCube = dvec3(-1.5, -0.4, 0.6) - toLight * (0.6 / toLight.y) - dvec3(0.2, 0, 0);
    EXPECT_TRUE(near(seenAt(scene, underCube), shade));
    const auto countShaded = [&](const QImage& picture) {
        int count = 0;
        for (int x = 0; x < size.width(); ++x)
            count += near(levelsAt(picture, {x, 100}), shade) ? 1 : 0;
        return count;
    };
    EXPECT_EQ(countShaded(render(scene)), 0);
    EXPECT_GT(countShaded(render(with(scene, mainName, "bias", 0))), 20);
}

TEST_F(PassPresets, DeferredLightsAddUpFromTheGBuffer)
{
    Scene scene = linear("deferred");
    EXPECT_EQ(scene.passes.back().instances, 100);
    scene.passes.back().instances = 1;
    scene.ambient.sky = scene.ambient.ground = glm::vec3(0);
    scene.props.clear();
    scene.floorMaterial.shininess = 1000;
    // The first light stands 0.2 over the floor, at x = sqrt(1.1).
    const dvec3 under(std::sqrt(1.1), -1, 0);
    const dvec3 color = glm::pow(0.55 + 0.45 * glm::cos(dvec3(0, 1.2, 2.6)), dvec3(2));
    const QImage picture = render(scene, {{800, 600}, 0, false});
    EXPECT_TRUE(near(levelsAt(picture, pixelOf(scene.camera, picture.size(), under)),
                     255 * 1.8 * 0.6 * 0.75 * 0.75 * color, 3));
}

TEST_F(PassPresets, OcclusionDarkensContactsAndNotOpenFloor)
{
    const Scene scene = linear("ambient-occlusion");
    const Scene none = with(scene, "passes.occlusion", "strength", 0);
    EXPECT_TRUE(near(seenAt(scene, {0.2, -1, 1.6}), seenAt(none, {0.2, -1, 1.6}), 3));
    EXPECT_LT(seenAt(scene, {1.2, -1, 0.42}).r, 0.8 * seenAt(none, {1.2, -1, 0.42}).r);
}

TEST_F(PassPresets, GlassOfIndexOneBendsNothing)
{
    Scene scene = with(linear("refraction"), "passes.glass", "dispersion", 0);
    scene.lights[0].shadow = false;
    Scene without = scene;
    without.passes.pop_back();
    const dvec3 seen(-0.45, -0.5, 0.4);
    EXPECT_TRUE(near(seenAt(with(scene, "passes.glass", "ior", 1), seen), seenAt(without, seen), 3));
    EXPECT_GT(countDifferent(render(scene), render(without)), 1000);
}

TEST_F(PassPresets, ParticlesKeepToTheirCircles)
{
    const auto firstAt = [&](double time) {
        dvec3 place(0);
        inspect(
            readPreset("particles"),
            [&](const FrameContext& frame) {
                const std::vector<double> cell =
                    renderer.readBuffer(frame, "Particles", 0).columns.at(0).cells.at(0);
                place = {cell.at(0), cell.at(1), cell.at(2)};
            },
            time);
        return place;
    };
    // Kepler: at a radius of 0.8 it turns by 0.8 to the power -1.5 radians a second.
    const dvec3 later = firstAt(1);
    EXPECT_NEAR(glm::length(later), 0.8, 0.02);
    EXPECT_NEAR(std::acos(glm::dot(glm::normalize(firstAt(0)), glm::normalize(later))), std::pow(0.8, -1.5),
                0.04);
}

} // namespace
} // namespace lambent::test
