#include "support/Rendering.h"

namespace lambent::test {

QImage Rendering::render(const Scene& scene, const View& view)
{
    Diagnostics diagnostics;
    const Snapshot snapshot{.scene = scene, .assets = loadAssets(scene, diagnostics)};
    const QImage image = renderer.render(renderer.build(snapshot), snapshot, view, diagnostics);
    EXPECT_EQ(listed(diagnostics), "");
    return image;
}

Diagnostics Rendering::diagnose(const Scene& scene)
{
    Diagnostics diagnostics;
    const Snapshot snapshot{.scene = scene, .assets = loadAssets(scene, diagnostics)};
    renderer.render(renderer.build(snapshot), snapshot, {{8, 8}, 0, false}, diagnostics);
    return diagnostics;
}

dvec3 Rendering::seenAt(const Scene& scene, dvec3 world, double time)
{
    return levelsAt(render(scene, {size, time, false}), pixelOf(scene.camera, size, world));
}

Scene Rendering::sceneWith(const QByteArray& declarations, const QByteArray& color)
{
    Scene scene;
    scene.camera.position = {0, 0, 4};
    scene.shaders[Stage::Vertex] = standardVertexShader;
    scene.shaders[Stage::Fragment] =
        folder.write("test.frag", "#version 330 core\n" + declarations +
                                      "\nin vec3 worldPosition;\nin vec3 worldNormal;\nin vec2 texCoord;\nout "
                                      "vec4 result;\nvoid main() { result = vec4(" +
                                      color + ", 1.0); }\n");
    return scene;
}

void Rendering::faceThePlane(Scene& scene)
{
    scene.model = {.shape = {.source = "plane"}, .transform = {.rotation = {90, 0, 0}}};
    scene.camera = {.position = {0, 0, 4}};
    scene.floor = false;
}

Scene awkwardScene(const QString& preset)
{
    const Scene original = readPreset(preset);
    Scene scene;
    scene.shaders = original.shaders;
    scene.sketch = original.sketch;
    scene.uniforms = original.uniforms;
    scene.display.srgb = true;
    scene.state = original.state;
    scene.targets = original.targets;
    scene.buffers = original.buffers;
    scene.passes = original.passes;
    for (Pass& pass : scene.passes)
        pass.objects.clear();
    if (!original.sketch.all().isEmpty())
        scene.textures = original.textures;
    scene.model.transform = {{0.2F, -0.1F, 0.3F}, {25, 40, -15}, {1.3F, 0.6F, 0.9F}};
    scene.camera = {.position = {2.2F, 1.7F, 2.9F}, .target = {0.1F, 0, 0.2F}, .fov = 38};
    scene.lights = {{.color = {1, 0.8F, 0.6F}, .intensity = 1.1F, .position = {0.6F, 1.7F, 1.6F}, .radius = 3},
                    {.type = LightType::Directional,
                     .color = {0.2F, 0.4F, 1},
                     .intensity = 0.3F,
                     .direction = {-3, 0.4F, 1}},
                    {.enabled = false, .intensity = 50},
                    {.type = LightType::Spot,
                     .color = {0.3F, 1, 0.4F},
                     .intensity = 1.4F,
                     .position = {2.3F, 0.6F, 0.9F},
                     .direction = {-2, -0.7F, -0.4F},
                     .radius = 6,
                     .innerAngle = 7,
                     .outerAngle = 16}};
    scene.material = {.diffuse = {0.7F, 0.45F, 0.3F},
                      .ambient = glm::vec3(0.3F, 0.6F, 0.5F),
                      .specular = {0.6F, 0.5F, 0.8F},
                      .shininess = 14,
                      .emissive = {0.02F, 0, 0.04F},
                      .roughness = 0.35F};
    scene.ambient = {.color = {0.06F, 0.04F, 0.08F}};
    return scene;
}

testing::AssertionResult near(dvec3 actual, dvec3 expected, double tolerance)
{
    if (glm::all(glm::lessThanEqual(glm::abs(actual - expected), dvec3(tolerance))))
        return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << actual.x << ' ' << actual.y << ' ' << actual.z << " is not within " << tolerance << " of "
           << expected.x << ' ' << expected.y << ' ' << expected.z;
}

} // namespace lambent::test
