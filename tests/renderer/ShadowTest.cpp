#include "scene/Pose.h"
#include "support/Rendering.h"
#include "syntax/Sources.h"

namespace lambent::test {
namespace {

class Shadows : public Rendering {
protected:
    Shadows()
    {
        scene.floor = true;
        scene.floorHeight = -1;
        scene.camera = {.position = {1, 7, 6}, .target = {0, -1, 0}};
    }

    /// The picture is the share of the first light that arrives.
    void showShadowAlone()
    {
        scene.shaders =
            sceneWith("#include <lambent/shadows.glsl>", "vec3(shadow(0, worldPosition, unit(worldNormal)))")
                .shaders;
    }

    /// Every pixel of the floor, and of the lit side of a sphere at `center`, against a ray to the light.
    void expectShadowOfSphere(dvec3 center)
    {
        constexpr QSize large(320, 240);
        constexpr double penumbra = 0.06;
        const QImage image = render(scene, {large, 0, false});
        Scene sphere = scene;
        sphere.model.transform.position = center;
        std::array<int, 2> checked{};
        int wrong = 0;
        for (int i = 0; i < large.width() * large.height(); ++i) {
            const QPoint pixel(i % large.width(), i / large.width());
            const dvec3 ray = rayThrough(scene.camera, large, pixel);
            const dvec3 eye = scene.camera.position;
            const auto hit = hitModel(sphere, large, pixel);
            const dvec3 P = hit ? hit->P : eye + ray * ((-1 - eye.y) / ray.y);
            const dvec3 L = toLight(scene.lights[0], P);
            const double miss = glm::length(glm::cross(center - P, L)) - 1;
            const bool onOutline = std::abs(glm::length(glm::cross(center - eye, ray)) - 1) < 0.03;
            if (onOutline || std::max(std::abs(P.x), std::abs(P.z)) > 7.5 ||
                emitted(scene.lights[0], P).r <= 0 ||
                (hit ? glm::dot(hit->N, L) < 0.15 : std::abs(miss) < penumbra))
                continue;
            const bool reaches = scene.lights[0].type == LightType::Directional ||
                                 glm::dot(center - P, L) < glm::distance(P, dvec3(scene.lights[0].position));
            const bool dark = !hit && miss < 0 && glm::dot(center - P, L) > 0 && reaches;
            ++checked[dark ? 1 : 0];
            wrong += std::abs(levelsAt(image, pixel).r - (dark ? 0 : 255)) > 8 ? 1 : 0;
        }
        EXPECT_EQ(wrong, 0);
        EXPECT_GT(std::min(checked[0], checked[1]), 300);
    }

    Scene scene;
};

TEST_F(Shadows, FallWhereGeometrySaysWithoutAcneFromEveryKindOfLight)
{
    showShadowAlone();
    for (Light light : std::vector<Light>{{.type = LightType::Directional, .direction = {-1, -1.2F, 0.3F}},
                                          {.type = LightType::Directional, .direction = {1, -0.2F, 0.1F}},
                                          {.type = LightType::Spot,
                                           .position = {3, 3, 0},
                                           .direction = {-3, -3.4F, 0},
                                           .innerAngle = 20,
                                           .outerAngle = 22},
                                          {.type = LightType::Spot,
                                           .position = {1.4F, 0.9F, 0},
                                           .direction = {-1, -1, 0},
                                           .innerAngle = 70,
                                           .outerAngle = 85},
                                          {.position = {-30, 20, 5}},
                                          {.position = {1.2F, 0.8F, 0.6F}},
                                          {.position = {-1.1F, 0.9F, -0.9F}}}) {
        SCOPED_TRACE(light.position.x + light.direction.x);
        light.shadow = true;
        scene.lights = {light};
        expectShadowOfSphere({0, 0, 0});
    }
}

TEST_F(Shadows, LeaveNoGapAtTheFootOfACubeAndHaveSoftEdges)
{
    showShadowAlone();
    scene.model = {.shape = {.source = "cube"}, .transform = {.position = {0, -0.25F, 0}}};
    scene.lights = {{.type = LightType::Directional, .direction = {1, -1, 0}, .shadow = true}};
    scene.camera = {.position = {1.2F, -0.5F, 0.01F}, .target = {0.76F, -1, 0}, .fov = 20};
    EXPECT_TRUE(near(seenAt(scene, {0.755, -1, 0}), dvec3(0)));

    // The top edge, 1.5 above the floor at x = 0.75, falls at x = 2.25.
    scene.camera = {.position = {2.25F, -0.7F, 0.1F}, .target = {2.25F, -1, 0}, .fov = 20};
    EXPECT_TRUE(near(seenAt(scene, {2.21, -1, 0}), dvec3(0)));
    EXPECT_TRUE(near(seenAt(scene, {2.28, -1, 0}), dvec3(255)));
    const QImage image = render(scene);
    QSet<QRgb> shades;
    for (int x = 0; x < size.width(); ++x)
        shades << image.pixel(x, 60);
    EXPECT_GT(shades.size(), 8);
}

TEST_F(Shadows, FollowAVertexShaderThatMovesTheMesh)
{
    showShadowAlone();
    QString vertex = glsl::readSource({}, standardVertexShader);
    vertex.replace("vec4(position, 1.0)", "vec4(position + float(objectIndex == 0) * vec3(2.5, 0.5, -1), 1.0)");
    scene.shaders[Stage::Vertex] = folder.write("moved.vert", vertex.toUtf8());
    scene.lights = {{.type = LightType::Directional, .direction = {-1, -1, 0.4F}, .shadow = true}};
    expectShadowOfSphere({2.5, 0.5, -1});
}

TEST_F(Shadows, LetLightThroughWhatIsDiscarded)
{
    scene.shaders = sceneWith("#include <lambent/shadows.glsl>\nvec3 cut(vec3 P, vec3 N) { if (objectIndex == "
                              "0 && P.z > 0.0) discard; return vec3(shadow(0, P, N)); }",
                              "cut(worldPosition, unit(worldNormal))")
                        .shaders;
    scene.lights = {{.type = LightType::Directional, .direction = {2, -1, 0}, .shadow = true}};
    EXPECT_TRUE(near(seenAt(scene, {2.5, -1, -0.4}), dvec3(0)));
    EXPECT_TRUE(near(seenAt(scene, {2.5, -1, 0.4}), dvec3(255)));
    scene.lights[0].intensity = 2;
    scene.camera.position.x += 1;
    render(scene);
    EXPECT_EQ(renderer.counts().shadowDraws, 1);
}

TEST_F(Shadows, OfTheFloorFallOnTheModel)
{
    showShadowAlone();
    scene.lights = {{.position = {2, -1.3F, 3}, .shadow = true}};
    EXPECT_TRUE(near(seenAt(scene, glm::normalize(dvec3(0.5, 0.3, 1))), dvec3(0)));
}

TEST_F(Shadows, LeaveNoTeethWhereLightGrazesACoarseMesh)
{
    scene = readPreset("lambert");
    scene.floor = false;
    scene.model.shape.detail = 16;
    const QImage unshadowed = render(scene);
    scene.lights[0].shadow = true;
    EXPECT_LT(meanDifference(render(scene), unshadowed), 0.01);
}

TEST_F(Shadows, OfHillsFallFarFromTheModel)
{
    showShadowAlone();
    QString vertex = glsl::readSource({}, standardVertexShader);
    vertex.replace("vec4(position, 1.0)",
                   "vec4(position + float(objectIndex < 0 && position.x == -0.625) * vec3(0, 1, 0), 1.0)");
    scene.shaders[Stage::Vertex] = folder.write("ridge.vert", vertex.toUtf8());
    scene.camera.fov = 80;
    scene.lights = {{.type = LightType::Directional, .direction = {1.5F, -1, 0}, .shadow = true}};
    EXPECT_TRUE(near(seenAt(scene, {-4, -1, -5}), dvec3(0))); // The ridge stands at x = -5.
    EXPECT_TRUE(near(seenAt(scene, {-3, -1, -5}), dvec3(255)));
}

TEST_F(Shadows, AreRedrawnOnlyWhenSomethingThatCastsThemMoves)
{
    scene = readPreset("shadows");
    const auto drawsAfter = [&](double time = 0) {
        const int before = renderer.counts().shadowDraws;
        render(scene, {size, time, false});
        return renderer.counts().shadowDraws - before;
    };
    EXPECT_EQ(drawsAfter(), 3);
    scene.camera.position.x += 1;
    scene.material.diffuse.g = 0.1F;
    scene.lights[1].intensity = 3;
    scene.uniforms["highlight"] = {{1}};
    scene.shaders[Stage::Fragment] = readPreset("lambert").shaders[Stage::Fragment];
    EXPECT_EQ(drawsAfter(5), 0);
    scene.lights[2].position.y += 0.1F;
    EXPECT_EQ(drawsAfter(), 1);
    scene.props[0].model.transform.rotation.y += 10;
    EXPECT_EQ(drawsAfter(), 3);

    scene.shaders[Stage::Vertex] =
        folder.write("wavy.vert", glsl::readSource({}, standardVertexShader)
                                      .replace("vec4(position, 1.0)", "vec4(position + 0.1 * time, 1.0)")
                                      .toUtf8());
    EXPECT_EQ(drawsAfter(1), 3);
    EXPECT_EQ(drawsAfter(1), 0);
    EXPECT_EQ(drawsAfter(2), 3);
}

class Baking : public Rendering {
protected:
    Baking()
    {
        for (Light& light : scene.lights)
            light.isStatic = true;
        scene.lights[3].isStatic = false;
    }

    Scene scene = awkwardScene("baked");
};

TEST_F(Baking, GivesTheLightThatLambertWouldOnEveryShape)
{
    const Mismatch mismatch = compareWithFormula(render(scene), scene, [&](const SurfacePoint& s) {
        return dvec3(*scene.material.ambient * scene.ambient.color) +
               dvec3(scene.material.diffuse) * (sumOverLights(scene, [&](const Light& light) {
                   return arriving(light, s.P) * std::max(glm::dot(s.N, toLight(light, s.P)), 0.0);
               }));
    });
    EXPECT_LT(mismatch.mean, 0.6);
    EXPECT_LT(mismatch.worst, 10) << "A seam shows.";

    scene.floor = true;
    scene.lights[0].shadow = true;
    for (const char* shape : {"cube", "rounded-cube", "plane", "cylinder", "torus", "knot"}) {
        scene.model.shape.source = shape;
        Scene live = scene;
        live.shaders = readPreset("ambient-flat").shaders;
        live.uniforms = readPreset("ambient-flat").uniforms;
        EXPECT_LT(meanDifference(render(scene), render(live)), 0.5) << shape;
    }
}

TEST_F(Baking, AStaticLightDoesNotMoveUntilTheNextBake)
{
    scene = readPreset("baked");
    EXPECT_EQ(scene.bake, bakeOf(scene));
    const QImage before = render(scene);
    scene.lights[0].position.x *= -1;
    EXPECT_EQ(meanDifference(render(scene), before), 0);

    scene.lights[2].position.x *= -1;
    const QImage dynamicMoved = render(scene);
    EXPECT_GT(meanDifference(dynamicMoved, before), 1);
    EXPECT_EQ(renderer.counts().bakes, 1);

    scene.bake = bakeOf(scene);
    EXPECT_GT(meanDifference(render(scene), dynamicMoved), 5);
}

TEST_F(Baking, SaysWhyAModelCannotHoldALightmap)
{
    const QByteArray corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n";
    for (const auto& [rest, reason] : {std::pair("f 1 2 3\n", "it has no texture coordinates"),
                                       {"vt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\nf 1/1 2/2 4/3\n", "overlap"},
                                       {"vt 0 0\nvt 4 0\nvt 0 4\nf 1/1 2/2 3/3\n", "outside 0 to 1"}}) {
        scene.model.shape.source = folder.write("model.obj", corners + rest);
        const std::string message = listed(diagnose(scene));
        EXPECT_NE(message.find("model.obj"), std::string::npos) << message;
        EXPECT_NE(message.find(reason), std::string::npos) << message;
    }
}

} // namespace
} // namespace lambent::test
