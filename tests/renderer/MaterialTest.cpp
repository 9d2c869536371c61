#include "Gltf.h"

#include "analysis/Prober.h"
#include "assets/MapNames.h"
#include "assets/MeshTools.h"
#include "scene/Assignment.h"
#include "scene/SceneFile.h"

namespace lambent::test {
namespace {

const QByteArray nearestTexture =
    ", 'samplers': [{'magFilter': 9728}], 'textures': [{'source': 0, 'sampler': 0}]";
constexpr QPoint leftHalf(65, 60);
constexpr QPoint rightHalf(95, 60);

class Materials : public Gltf {
protected:
    /// The square in front of a blue background. Its picture is red on the left and green on the right.
    Scene squareWith(const QByteArray& material, int leftAlpha = 255)
    {
        Scene scene =
            sceneWith("#include <lambent/maps.glsl>", "material.diffuse * texture(diffuseMap, texCoord).rgb");
        scene.model.shape.source = write(pictureOf(0xff0000, 0x00ff00, leftAlpha) + nearestTexture +
                                             ", 'materials': [{'name': 'Pane', " + material + "}]",
                                         {}, ", 'material': 0");
        scene.camera.position = {0, 0, 2};
        scene.display.background = {0, 0, 1};
        return scene;
    }

    /// The same with the showcase's shader, in a white furnace.
    Scene inFurnace(const QByteArray& material)
    {
        Scene scene = squareWith(material);
        scene.shaders = readPreset("showcase").shaders;
        scene.environment.source = "white";
        scene.lights.clear();
        return scene;
    }

    static inline const QByteArray textured = "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}";
};

TEST_F(Materials, ACutOutAppliesWithAnyShader)
{
    Scene scene = squareWith(textured + ", 'alphaMode': 'MASK', 'alphaCutoff': 0.3", 51);
    const auto expectHole = [&] {
        const QImage picture = render(scene);
        EXPECT_TRUE(near(levelsAt(picture, leftHalf), {0, 0, 255}));
        EXPECT_TRUE(near(levelsAt(picture, rightHalf), {0, 255, 0}));
    };
    expectHole();
    // These know nothing of textures, and one leaves main() early.
    scene.shaders[Stage::Vertex] = folder.write("old.vert", "void main() { gl_Position = ftransform(); }");
    scene.shaders[Stage::Fragment] = folder.write(
        "old.frag", "void main() { gl_FragColor = vec4(0, 1, 0, 1); if (gl_FragCoord.x > 0.0) return; }");
    expectHole();
    scene.shaders = readPreset("geometry-lighting").shaders;
    EXPECT_TRUE(near(levelsAt(render(scene), leftHalf), {0, 0, 255}));
    EXPECT_FALSE(near(levelsAt(render(scene), rightHalf), {0, 0, 255}));
}

TEST_F(Materials, LightFallsThroughACutOut)
{
    Scene scene = squareWith(textured + ", 'alphaMode': 'MASK'", 0);
    scene.shaders =
        sceneWith("#include <lambent/shadows.glsl>", "vec3(shadow(0, worldPosition, vec3(0, 1, 0)))").shaders;
    scene.floor = true;
    scene.floorHeight = -1;
    scene.model.transform.rotation = {-90, 0, 0};
    scene.lights = {{.type = LightType::Directional, .direction = {0, -1, 0}, .shadow = true}};
    scene.camera = {{0, -0.2F, 3}, {0, -1, 0}};
    EXPECT_TRUE(near(seenAt(scene, {-0.4, -1, 0}), dvec3(255)));
    EXPECT_TRUE(near(seenAt(scene, {0.4, -1, 0}), dvec3(0)));
}

TEST_F(Materials, OpacityBlendsOnlyIfTheMaterialOrTheUserSaysSo)
{
    Scene scene = squareWith(textured, 51);
    EXPECT_TRUE(near(levelsAt(render(scene), leftHalf), {255, 0, 0}));
    scene.model.materials["Pane"].material.opacity = 0.4F;
    EXPECT_TRUE(near(levelsAt(render(scene), rightHalf), {0, 102, 153}));

    scene = squareWith(textured + ", 'alphaMode': 'BLEND'", 51);
    const QImage picture = render(scene);
    EXPECT_TRUE(near(levelsAt(picture, leftHalf), {51, 0, 204}));
    EXPECT_TRUE(near(levelsAt(picture, rightHalf), {0, 255, 0}));
}

TEST_F(Materials, BlendedPartsAreDrawnFromFarToNear)
{
    const auto pane = [](const QByteArray& color) {
        return "{'alphaMode': 'BLEND', 'doubleSided': true, 'pbrMetallicRoughness': {'baseColorFactor': [" +
               color + ", 0.5]}}";
    };
    const auto mesh = [](const QByteArray& material) {
        return "{'primitives': [{'mode': 5, 'attributes': {'POSITION': 0}, 'material': " + material + "}]}";
    };
    Scene scene = sceneWith("#include <lambent/scene.glsl>", "material.diffuse");
    scene.model.shape.source = write(
        "'materials': [" + pane("1, 0, 0") + ',' + pane("0, 1, 0") + "], 'meshes': [" + mesh("0") + ',' +
        mesh("1") + "], 'nodes': [{'mesh': 0, 'children': [1]}, {'mesh': 1, 'translation': [0, 0, -0.1]}]");
    scene.camera.position = {0, 0, 2};
    EXPECT_TRUE(near(levelsAt(render(scene), leftHalf), {127.5, 63.75, 0}));
    scene.camera.position = {0, 0, -2};
    EXPECT_TRUE(near(levelsAt(render(scene), leftHalf), {63.75, 127.5, 0}));
}

TEST_F(Materials, TheProbeFindsABlendedPartAndBothDrawsOfGlass)
{
    const auto layersOf = [this](const Scene& scene) {
        Diagnostics found;
        const Snapshot snapshot{.scene = scene, .assets = loadAssets(scene, found)};
        const Build build = renderer.build(snapshot);
        Pace pace;
        TargetHistory history;
        const Slicing slicing;
        const Probing probing =
            Prober(renderer).probe({build, snapshot, {size, 0, false}, slicing, pace, history}, {{{0.4, 0.5}}});
        EXPECT_TRUE(probing.trace.isHit);
        std::vector<Blend> blends(probing.layers.size());
        std::ranges::transform(probing.layers, blends.begin(), &Layer::blend);
        return blends;
    };
    EXPECT_EQ(layersOf(squareWith(textured + ", 'alphaMode': 'BLEND'", 51)), std::vector{Blend::Alpha});
    EXPECT_EQ(layersOf(inFurnace("'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}}")),
              (std::vector{Blend::Multiply, Blend::Add}));
}

TEST_F(Materials, AModelThatGrowsFromNothingOrIsMirroredByItsClipShows)
{
    add<float>("SCALAR", {0, 1, 2});
    add<float>("VEC3", {1, 1, 1, -1, 1, 1, -1, 1, 1});
    const QString model = write("'materials': [{}], 'nodes': [{'mesh': 0, 'scale': [0, 0, 0]}], 'animations': "
                                "[{'samplers': [{'input': 2, 'output': 3}], "
                                "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}]}]",
                                {}, ", 'material': 0");
    EXPECT_TRUE(near(leftOf(model, "worldNormal", "", 0), {0, 0, 255}));
    EXPECT_TRUE(near(leftOf(model, "worldNormal", "", 1.5), {0, 0, 255}));
}

TEST_F(Materials, NamesakesThatDifferAreNumberedAndAChangeToNoneIsNamed)
{
    const QByteArray part = "{'mode': 5, 'attributes': {'POSITION': 0}, 'material': ";
    Scene scene;
    scene.model.shape.source =
        write("'materials': [{'name': 'Mat.1'}, {'name': 'Mat.1'}, {'name': 'Mat.1', 'doubleSided': true}], "
              "'meshes': [{'primitives': [" +
              part + "0}, " + part + "1}, " + part + "2}]}]");
    EXPECT_EQ(load(scene.model.shape.source).mesh->materialNames(), (QStringList{"Mat.1", "Mat.1 (2)"}));
    Diagnostics found;
    scene = assign(scene, {"model.materials.Mat.2.material.roughness", "0.25"}, {}, found);
    EXPECT_EQ(scene.model.materials.at("Mat.2").material.roughness, 0.25F);
    EXPECT_NE(listed(diagnose(scene)).find("no material named \"Mat.2\""), std::string::npos);
}

TEST_F(Materials, OnlyADoubleSidedOneShowsFromBehind)
{
    const auto fromBehind = [this](const QByteArray& keys) {
        Scene scene = squareWith(textured + keys);
        scene.camera.position.z = -2;
        return levelsAt(render(scene), leftHalf);
    };
    EXPECT_TRUE(near(fromBehind(""), {0, 0, 255}));
    EXPECT_TRUE(near(fromBehind(", 'doubleSided': true"), {0, 255, 0}));
}

TEST_F(Materials, AMapMayHaveItsOwnTransformOrCoordinates)
{
    add<float>("VEC2", {0.75F, 0, 0.75F, 0, 0.75F, 0, 0.75F, 0});
    const auto glowOf = [this](const QByteArray& keys) {
        return leftOf(
            write(
                pictureOf(0xff0000, 0x00ff00) + nearestTexture +
                    ", 'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions': "
                    "{'KHR_texture_transform': {'scale': [3, 1]}}}}, 'emissiveFactor': [1, 1, 1], "
                    "'emissiveTexture': {'index': 0" +
                    keys + "}}]",
                ", 'TEXCOORD_1': 2", ", 'material': 0"),
            "emissiveAt(texCoord)", "#include <lambent/maps.glsl>");
    };
    EXPECT_TRUE(near(glowOf(""), {255, 0, 0}));
    EXPECT_TRUE(near(glowOf(", 'extensions': {'KHR_texture_transform': {'offset': [0.5, 0]}}"), {0, 255, 0}));
    EXPECT_TRUE(near(glowOf(", 'texCoord': 1"), {0, 255, 0}));
}

TEST_F(Materials, ExtensionsReachTheLibrary)
{
    const auto seen = [this](const QByteArray& extensions, const QByteArray& color) {
        return leftOf(write(pictureOf(0x3366cc, 0, 51) + nearestTexture + ", 'materials': [{'extensions': {" +
                                extensions + "}}]",
                            {}, ", 'material': 0"),
                      color, "#include <lambent/maps.glsl>");
    };
    // An index of 3 reflects a quarter.
    EXPECT_TRUE(near(
        seen("'KHR_materials_ior': {'ior': 3}, 'KHR_materials_specular': {'specularColorFactor': [4, 2, 0]}",
             "dielectricF0At(texCoord)"),
        {255, 127.5, 0}));
    EXPECT_TRUE(near(seen("'KHR_materials_clearcoat': {'clearcoatFactor': 1, 'clearcoatTexture': {'index': 0}, "
                          "'clearcoatRoughnessFactor': 0.5, 'clearcoatRoughnessTexture': {'index': 0}}, "
                          "'KHR_materials_specular': {'specularTexture': {'index': 0}}",
                          "clearcoatAt(texCoord), clearcoatRoughnessAt(texCoord), specularWeightAt(texCoord)"),
                     {51, 51, 51}));
    EXPECT_TRUE(
        near(seen("'KHR_materials_sheen': {'sheenColorFactor': [1, 0.5, 0], 'sheenColorTexture': {'index': 0}}",
                  "sheenAt(texCoord)"),
             {51, 51, 0}));
    const QByteArray glossy = "'KHR_materials_pbrSpecularGlossiness': {'glossinessFactor': 0.5, "
                              "'specularGlossinessTexture': {'index': 0}}";
    EXPECT_TRUE(near(seen(glossy, "dielectricF0At(texCoord).gb, roughnessAt(texCoord)"), {102, 204, 229.5}));
}

TEST_F(Materials, TheShowcaseNeitherGainsNorLosesLightUnderAnyLayer)
{
    for (const QByteArray keys : {"'pbrMetallicRoughness': {'metallicFactor': 1, 'roughnessFactor': 1}",
                                  "'pbrMetallicRoughness': {'metallicFactor': 0, 'roughnessFactor': 0.3}",
                                  "'extensions': {'KHR_materials_clearcoat': {'clearcoatFactor': 1}}",
                                  "'extensions': {'KHR_materials_sheen': {'sheenColorFactor': [1, 1, 1], "
                                  "'sheenRoughnessFactor': 0.5}}"}) {
        Scene scene = inFurnace(keys);
        scene.display.exposure = -1;
        scene.model.transform.rotation.y = 60;
        EXPECT_TRUE(near(levelsAt(render(scene), {80, 60}), dvec3(127.5))) << keys.toStdString();
    }
    Scene unlit = inFurnace(textured + ", 'extensions': {'KHR_materials_unlit': {}}");
    unlit.environment.intensity = 0;
    EXPECT_TRUE(near(levelsAt(render(unlit), leftHalf), {255, 0, 0}));
}

TEST_F(Materials, GlassTintsWhatIsBehindIt)
{
    Scene scene = inFurnace("'pbrMetallicRoughness': {'baseColorFactor': [1, 0.5, 0.25, 1], 'metallicFactor': "
                            "0, 'roughnessFactor': 0}, "
                            "'extensions': {'KHR_materials_transmission': {'transmissionFactor': 1}}");
    scene.display.background = glm::vec3(0.8F);
    // It reflects 4% of the white sky, and lets the rest of the background through.
    EXPECT_TRUE(near(levelsAt(render(scene), {80, 60}), 255.0 * (0.04 + 0.96 * 0.8 * dvec3(1, 0.5, 0.25))));
}

TEST_F(Materials, ASceneCanChangeOrRemoveAMapAndKeepsThatWhenSaved)
{
    Scene scene = squareWith(textured);
    EXPECT_TRUE(sceneToText(scene, {}).contains(R"("lambent": 1)"));
    MaterialOverride& changes = scene.model.materials["Pane"].material;
    changes.maps[MapSlot::Diffuse] = noMap;
    changes.diffuse = glm::vec3(0.2F, 0.4F, 0.6F);
    EXPECT_TRUE(near(levelsAt(render(scene), leftHalf), {51, 102, 153}));
    QImage gray(1, 1, QImage::Format_RGB32);
    gray.fill(0x333333);
    changes.maps[MapSlot::Roughness] = folder.write("wood_gloss.png", encodePng(gray));
    scene.shaders = sceneWith("#include <lambent/maps.glsl>", "vec3(roughnessAt(vec2(0)))").shaders;
    EXPECT_TRUE(near(levelsAt(render(scene), leftHalf), dvec3(204)));

    Diagnostics found;
    const QByteArray text = sceneToText(scene, folder.path());
    EXPECT_TRUE(text.contains(R"("lambent": 2)"));
    EXPECT_TRUE(readScene(folder.write("saved.lambent", text), found).model == scene.model);
    EXPECT_EQ(listed(found), "");
}

TEST_F(Materials, AnObjsMapsReachATutorialsSamplers)
{
    QImage picture(2, 1, QImage::Format_RGB32);
    picture.setPixel(0, 0, 0x000000);
    picture.setPixel(1, 0, 0xcc9966);
    folder.write("two.png", encodePng(picture.scaled(64, 1)));
    folder.write("a.mtl", "newmtl m\nmap_Ks two.png\nmap_d two.png\n");
    Scene scene = sceneWith("uniform sampler2D texture_specular1;", "texture(texture_specular1, texCoord).rgb");
    scene.model.shape.source = folder.write(
        "a.obj",
        "mtllib a.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nf 1/1 2/2 3/2 4/1\n");
    scene.camera.position = {0, 0, 2};
    scene.display.background = {0, 0, 1};
    const QImage shown = render(scene);
    EXPECT_TRUE(near(levelsAt(shown, leftHalf), {0, 0, 255}));
    EXPECT_TRUE(near(levelsAt(shown, rightHalf), {204, 153, 102}));
}

TEST_F(Materials, LightsAndCamerasAreScaledWithTheModel)
{
    const Asset asset = load(
        write("'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot', 'intensity': 8, 'spot': "
              "{'outerConeAngle': 0.5}}]}}, "
              "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 1}}], 'nodes': "
              "[{'mesh': 0, 'children': [1]}, "
              "{'translation': [0, 0, 2], 'camera': 0, 'extensions': {'KHR_lights_punctual': {'light': 0}}}]"));
    ASSERT_EQ(listed(asset.diagnostics), "");
    EXPECT_TRUE(near(asset.mesh->cameras.at(0).position, {0, 0, root2}, 1e-5));
    EXPECT_NEAR(asset.mesh->cameras.at(0).fov, 57.296, 1e-3);
    EXPECT_TRUE(near(asset.mesh->lights.at(0).direction, {0, 0, -1}, 1e-5));
    EXPECT_NEAR(asset.mesh->lights.at(0).intensity, 4, 1e-5);
}

TEST(Tangents, CountEachTriangleByItsAngleAndNotByItsSize)
{
    // Both have a right angle at the origin. The texture's u runs along x in the small one, and along y in the
    // other.
    Mesh mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {-9, 0, 0}, {0, -9, 0}},
              .normals = std::vector<glm::vec3>(5, {0, 0, 1}),
              .texCoords = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {-1, 0}},
              .indices = {0, 1, 2, 0, 3, 4}};
    makeTangents(mesh);
    EXPECT_TRUE(near(glm::vec3(mesh.tangents[0]), {1 / root2, 1 / root2, 0}, 1e-6));
    EXPECT_EQ(mesh.tangents[0].w, 1);
}

TEST(TextureSets, AreMatchedByTheLastTellingWord)
{
    const TextureSet set =
        matchMaps({"metal_plate_diff_4k.jpg", "metal_plate_arm_4k.jpg", "metal_plate_nor_dx_4k.jpg",
                   "metal_plate_nor_gl_4k.jpg", "metal_plate_rough_4k.jpg", "metal_plate_disp_4k.jpg",
                   "Lamp_EmissiveColor.png", "notes.png"});
    EXPECT_EQ(set.maps[MapSlot::Diffuse], "metal_plate_diff_4k.jpg");
    EXPECT_EQ(set.maps[MapSlot::Normal], "metal_plate_nor_gl_4k.jpg");
    EXPECT_EQ(set.maps[MapSlot::Roughness], "metal_plate_rough_4k.jpg");
    EXPECT_EQ(set.maps[MapSlot::Metallic], "metal_plate_arm_4k.jpg");
    EXPECT_EQ(set.maps[MapSlot::Emissive], "Lamp_EmissiveColor.png");
    EXPECT_EQ(set.unused, (QStringList{"metal_plate_nor_dx_4k.jpg", "metal_plate_disp_4k.jpg", "notes.png"}));
}

} // namespace
} // namespace lambent::test
