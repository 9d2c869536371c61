#include "support/Rendering.h"

// The point that each preset makes. Those with a formula are in FormulaTest.cpp, and those that stand for a
// whole feature are with that feature.

namespace lambent::test {
namespace {

using glm::normalize;

class Point : public Rendering {
protected:
    /// The preset's shaders and uniforms, on a white matte sphere that the camera faces along -z.
    static Scene plain(const QString& id, const std::vector<Light>& lights)
    {
        const Scene preset = readPreset(id);
        Scene scene;
        scene.shaders = preset.shaders;
        scene.uniforms = preset.uniforms;
        scene.camera.position = {0, 0, 4};
        scene.lights = lights;
        scene.ambient.color = glm::vec3(0);
        scene.material = {.diffuse = glm::vec3(1), .specular = glm::vec3(0)};
        return scene;
    }

    static Light sun(glm::vec3 direction) { return {.type = LightType::Directional, .direction = direction}; }

    qsizetype countColors(const Scene& scene)
    {
        const QImage image = render(scene);
        QSet<QRgb> colors;
        for (int y = 0; y < image.height(); ++y)
            for (int x = 0; x < image.width(); ++x)
                colors << image.pixel(x, y);
        return colors.size();
    }
};

TEST_F(Point, UnlitCubeIsOneColor)
{
    const Scene scene = readPreset("unlit");
    EXPECT_EQ(countColors(scene), 2);
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 0}), displayed(scene.material.diffuse, scene.display)));
}

TEST_F(Point, DirectionalFacesFollowTheCosine)
{
    Scene scene = readPreset("directional");
    EXPECT_EQ(countColors(scene), 4);
    scene.lights[0].color = {0.5F, 1, 1};
    const double cosine = -normalize(dvec3(scene.lights[0].direction)).y;
    EXPECT_TRUE(near(seenAt(scene, {0, 0.75, 0}), displayed(dvec3(0.5, 1, 0) * cosine, scene.display)));
}

TEST_F(Point, HalfPlaneSplitsWhereTheDotProductChangesSign)
{
    const Scene scene = plain("half-plane", {sun({-1, 0, 0})});
    EXPECT_TRUE(near(seenAt(scene, normalize(dvec3(0.05, 0, 1))), 255.0 * dvec3(1, 0.62, 0.12)));
    EXPECT_TRUE(near(seenAt(scene, normalize(dvec3(-0.05, 0, 1))), 255.0 * dvec3(0.03, 0.12, 0.45)));
}

TEST_F(Point, NegativeLightDarkensTheFarSide)
{
    Scene scene = readPreset("negative-light");
    const dvec3 farSide = dvec3(scene.model.transform.position) + normalize(dvec3(0.6, 0.1, 0.8));
    const double withBoth = seenAt(scene, farSide).r;
    scene.lights[1].enabled = false;
    EXPECT_LT(withBoth, seenAt(scene, farSide).r - 60);
}

TEST_F(Point, FlashlightFollowsTheCamera)
{
    Light flashlight = readPreset("spot").lights[1];
    ASSERT_EQ(flashlight.space, LightSpace::Camera);
    flashlight = {.type = flashlight.type,
                  .intensity = 5,
                  .position = {0, 0, 0},
                  .direction = {0, 0, -1},
                  .radius = 1e4F,
                  .innerAngle = 4,
                  .outerAngle = 8,
                  .space = flashlight.space};
    Scene scene = plain("spot", {flashlight});
    for (const dvec3& side : {dvec3(0, 0, 1), dvec3(-1, 0, 0)}) {
        scene.camera.position = 4.0 * side;
        EXPECT_TRUE(near(seenAt(scene, side), dvec3(255 * 5 / (1.0 + 9))));
        EXPECT_TRUE(near(seenAt(scene, normalize(side + dvec3(0, 0.6, 0))), dvec3(0)));
    }
}

TEST_F(Point, TwoLightsAddAndRedIsBlackUnderBlue)
{
    Scene scene = readPreset("two-lights");
    const dvec3 white = dvec3(scene.model.transform.position) + dvec3(0, 0, 1);
    const dvec3 red = dvec3(scene.props[0].model.transform.position) + normalize(dvec3(-0.4, 0.2, 1));
    const dvec3 both = seenAt(scene, white);
    scene.lights[0].enabled = false;
    const dvec3 blueOnly = seenAt(scene, white);
    EXPECT_TRUE(near(seenAt(scene, red), dvec3(0)));
    scene.lights[0].enabled = true;
    scene.lights[1].enabled = false;
    EXPECT_TRUE(near(both, blueOnly + seenAt(scene, white)));
    EXPECT_GT(std::min(both.r, both.b), 100);
}

TEST_F(Point, MovingLightOrbitsAndFlickers)
{
    ASSERT_NE(readPreset("moving-light").lights[0].orbit, 0);
    const Scene scene = plain("moving-light", {{.position = {-2, 0, 0}, .radius = 1e4F, .orbit = 45}});
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 1}, 0), dvec3(0)));
    // A quarter turn, counterclockwise from above, brings it from -x to +z.
    const double flame = 1 + 0.35 * (std::sin(14.0) + std::sin(25.8) + std::sin(46.6)) / 3;
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 1}, 2), dvec3(255 * flame / 2)));
}

TEST_F(Point, ColorTemperatureFollowsTheBlackBody)
{
    // CIE illuminant A is a black body at 2,856 K with x = 0.4476 and y = 0.4074: linear sRGB (1.845, 0.826,
    // 0.233).
    Scene scene = plain("color-temperature", {sun({0, 0, -1})});
    scene.lights[0].temperature = 2856;
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 1}), 255 / 1.845 * dvec3(1.845, 0.826, 0.233), 2.5));
    scene.lights[0].temperature.reset();
    scene.lights[0].color = {1, 0.4F, 0};
    scene.material.diffuse = {0, 1, 0};
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 1}), 0.4 * dvec3(255, 102, 0)))
        << "Sodium light gives green its own hue.";
    scene = plain("color-temperature", {sun({0, 0, -1})});
    scene.lights[0].temperature = 6500;
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 1}), dvec3(248), 9));
}

TEST_F(Point, LightSpacesMoveWithWhatTheyAreFixedTo)
{
    Scene scene = plain("light-spaces", {sun({0, 0, -1}), sun({0, 0, -1}), sun({0, 0, -1})});
    for (size_t i = 0; i < 3; ++i) {
        scene.lights[i].space = readPreset("light-spaces").lights[i].space;
        scene.lights[i].color = glm::vec3(i == 0, i == 1, i == 2);
    }
    scene.model.spin = 60;
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 1}, 1), dvec3(255, 127.5, 255), 3));
    scene.camera.position = {4, 0, 0};
    EXPECT_TRUE(near(seenAt(scene, {1, 0, 0}, 1.5), dvec3(0, 255, 255), 3));
}

TEST_F(Point, EmissiveGlowsWithEveryLightOff)
{
    const Scene scene = readPreset("emissive");
    EXPECT_TRUE(std::ranges::none_of(scene.lights, &Light::enabled));
    const dvec3 onRing =
        dvec3(0, 0.05, 0) + 0.7 * dvec3(std::cos(glm::radians(20.0)), 0, -std::sin(glm::radians(20.0)));
    EXPECT_TRUE(
        near(seenAt(scene, onRing),
             displayed(scene.material.emissive + scene.material.diffuse * scene.ambient.color, scene.display)));
}

TEST_F(Point, FlatShadingAndGeometryLightingGiveEachFaceOneColor)
{
    for (const char* id : {"flat-shading", "geometry-lighting"}) {
        // An octahedron: the face toward (1, 1, 1) has the normal (1, 1, 1) / sqrt(3).
        Scene scene = plain(id, {sun({-1, -2, -2})});
        scene.model.shape.detail = 4;
        for (const dvec3& onFace : {dvec3(0.2, 0.2, 0.6), dvec3(0.6, 0.2, 0.2)})
            EXPECT_TRUE(near(seenAt(scene, onFace), dvec3(255 * 5 / (3 * std::sqrt(3.0))))) << id;
        EXPECT_LE(countColors(scene), 5) << id;
    }
    // Under a near light, only the geometry shader keeps the face to one color.
    Scene scene = plain("geometry-lighting", {{.position = {1, 1, 1}}});
    scene.model.shape.detail = 4;
    EXPECT_TRUE(near(seenAt(scene, {0.15, 0.15, 0.7}), dvec3(255 * (1 - 4.0 / 3 / 400) / (1 + 4.0 / 3))));
}

TEST_F(Point, SmoothNormalsOfACubePointThroughItsCorners)
{
    const Scene preset = readPreset("hard-and-smooth-normals");
    Scene scene = plain("hard-and-smooth-normals", {sun({0, 0, -1})});
    scene.model.shape = preset.model.shape;
    EXPECT_TRUE(near(seenAt(scene, {0.6, 0.6, 0.75}), dvec3(255)));
    scene.model.shape = preset.props[0].model.shape;
    EXPECT_TRUE(near(seenAt(scene, {0.6, 0.6, 0.75}), dvec3(255 * normalize(dvec3(0.6, 0.6, 0.75)).z), 4));
}

TEST_F(Point, ClampingMarksWhatSumsPastOne)
{
    Scene scene = plain("clamping", {sun({0, 0, -1})});
    scene.lights[0].intensity = 1.25F;
    const QImage washedOut = render(scene);
    scene.display.clipping = readPreset("clamping").display.clipping;
    const QImage marked = render(scene);
    int stripes = 0;
    for (int x = 0; x < size.width(); ++x) {
        const auto hit = hitModel(scene, size, {x, 60});
        const bool differs = marked.pixel(x, 60) != washedOut.pixel(x, 60);
        stripes += differs ? 1 : 0;
        EXPECT_FALSE(differs && (!hit || 1.25 * hit->N.z < 0.99)) << x;
    }
    EXPECT_GE(stripes, 10); // Two pixels in nine, across about 50.
}

TEST_F(Point, GammaShowsHalfTheLightTwoWays)
{
    Scene scene = plain("gamma", {sun({0, 0, -1})});
    scene.display.srgb = true;
    scene.lights[0].intensity = 0.5F;
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 1}), dvec3(127.5)));
    scene.uniforms["mendModel"] = {{1}, true};
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 1}), dvec3(187.5)));
}

TEST_F(Point, ToonHasBandsAndARim)
{
    Scene scene = plain("toon", {sun({-1, 0, 0})});
    EXPECT_TRUE(near(seenAt(scene, {0.2, 0, std::sqrt(0.96)}), dvec3(85)));
    EXPECT_TRUE(near(seenAt(scene, {0.5, 0, std::sqrt(0.75)}), dvec3(170)));
    EXPECT_TRUE(near(seenAt(scene, {-std::sqrt(1 - 0.16), 0, 0.4}), 255.0 * dvec3(1, 0.85, 0.6)));
    EXPECT_EQ(countColors(scene), 5); // Black, three bands and the rim.
}

TEST_F(Point, NormalMappingBendsTheNormalInTangentSpace)
{
    QImage map(2, 2, QImage::Format_RGB32);
    map.fill(qRgb(204, 179, 217)); // (0.6, 0.404, 0.702)
    ASSERT_TRUE(map.save(folder.path("tilt.png")));
    const dvec3 bent = normalize(dvec3(204, 179, 217) / 127.5 - 1.0);
    for (const dvec3& toSun : {dvec3(0.8, 0, 0.6), dvec3(0, -0.6, 0.8)}) {
        Scene scene = plain("normal-mapping", {sun(-toSun)});
        faceThePlane(scene);
        scene.display.srgb = true;
        scene.textures["normalMap"] = {.source = folder.path("tilt.png")};
        EXPECT_TRUE(near(seenAt(scene, {0, 0, 0}), displayed(dvec3(glm::dot(bent, toSun)), scene.display)));
        scene.model.transform.scale.x = -1;
        EXPECT_TRUE(near(seenAt(scene, {0, 0, 0}),
                         displayed(dvec3(glm::dot(bent * dvec3(-1, 1, 1), toSun)), scene.display), 3));
    }
}

TEST_F(Point, SubsurfaceWrapsAndShinesThrough)
{
    Scene scene = plain("subsurface", {sun({-1, 0, 0})});
    scene.uniforms["innerColor"] = {{1, 1, 1}};
    scene.uniforms["translucency"] = {{0}};
    EXPECT_TRUE(near(seenAt(scene, {0, 0, 1}), dvec3(255 * 0.6 / 1.6), 3));

    scene.lights = {sun({0, 0, 1})};
    scene.uniforms["translucency"] = {{1}};
    for (const double thickness : {0.1, 0.4}) {
        scene.uniforms["thickness"] = {{thickness}};
        EXPECT_TRUE(near(seenAt(scene, {0, 0, 1}), dvec3(255 * std::exp(-6 * thickness))));
    }
}

} // namespace
} // namespace lambent::test
