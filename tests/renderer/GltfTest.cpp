#include "Gltf.h"

#include "analysis/Rubric.h"

#include <QRegularExpression>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

namespace lambent::test {
namespace {

TEST_F(Gltf, ATextureHasItsTransformAndAWrapForEachDirection)
{
    const auto colorWith = [this](const QByteArray& sampler, const QByteArray& transform) {
        return leftOf(write(pictureOf(0xff0000, 0x00ff00) + ", 'samplers': [{'magFilter': 9728" + sampler +
                                "}], 'textures': [{'source': 0, 'sampler': 0}], "
                                "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, "
                                "'extensions': {'KHR_texture_transform': {" +
                                transform + "}}}}}]",
                            {}, ", 'material': 0"),
                      "texture(diffuseMap, texCoord).rgb", "#include <lambent/surface.glsl>");
    };
    const dvec3 red(255, 0, 0);
    const dvec3 green(0, 255, 0);
    EXPECT_TRUE(near(colorWith("", "'offset': [1, 0]"), red));
    EXPECT_TRUE(near(colorWith("", "'offset': [0.5, 0]"), green));
    EXPECT_TRUE(near(colorWith(", 'wrapS': 33071", "'offset': [1, 0]"), green));
    EXPECT_TRUE(near(colorWith(", 'wrapT': 33071", "'offset': [1, 0]"), red));
    // After a quarter turn u is what v was, which is about 0.5 there.
    EXPECT_TRUE(near(colorWith("", "'rotation': 1.5708, 'offset': [0.25, 0]"), green));
}

TEST_F(Gltf, MapsReachTheLibraryAndTutorialsAndOthersGetTheirAverage)
{
    const QString model =
        write(pictureOf(0x3366cc, 0x336600) +
                  ", 'samplers': [{'magFilter': 9728}], 'textures': [{'source': 0, 'sampler': 0}], "
                  "'materials': [{'pbrMetallicRoughness': {'roughnessFactor': 0.5, 'metallicRoughnessTexture': "
                  "{'index': 0}}, 'occlusionTexture': {'index': 0}, "
                  "'emissiveTexture': {'index': 0}, 'emissiveFactor': [0.5, 0, 0.25], 'extensions': "
                  "{'KHR_materials_emissive_strength': {'emissiveStrength': 2}}}]",
              {}, ", 'material': 0");
    const QByteArray library = "#include <lambent/maps.glsl>";
    EXPECT_TRUE(
        near(leftOf(model, "occlusionAt(texCoord), roughnessAt(texCoord), metallicAt(texCoord)", library),
             {51, 51, 204}));
    EXPECT_TRUE(near(leftOf(model, "emissiveAt(texCoord)", library), {51, 0, 102}));
    EXPECT_TRUE(near(
        leftOf(
            model,
            "texture(aoMap, texCoord).r, texture(roughnessMap, texCoord).r, texture(metallicMap, texCoord).r",
            "uniform sampler2D aoMap, roughnessMap, metallicMap;"),
        {51, 51, 204}));
    EXPECT_TRUE(near(leftOf(model, "material.emissive.r, material.roughness, material.metallic", library),
                     {0, 51, 102}, 2));
}

TEST_F(Gltf, AClipLoopsAndEachKindOfInterpolationFollowsItsFormula)
{
    add<float>("SCALAR", {0, 2});
    add<float>("VEC3", {0, 0, 0, 4, 0, 0});
    add<float>("VEC3", {0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0});
    add<float>("VEC4", {0, 0, 0, 1, 0, 1 / root2, 0, 1 / root2});
    const auto clip = [](const QByteArray& name, const QByteArray& path, const QByteArray& output) {
        return "{'name': '" + name + "', 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '" + path +
               "'}}], "
               "'samplers': [{'input': 2, 'output': " +
               output + ", 'interpolation': '" + (path == "rotation" ? "LINEAR" : name) + "'}]}";
    };
    const QString path =
        write("'animations': [" + clip("turn", "rotation", "5") + ',' + clip("LINEAR", "translation", "3") +
              ',' + clip("STEP", "translation", "3") + ',' + clip("CUBICSPLINE", "translation", "4") + ']');
    const Asset asset = load(path);
    EXPECT_TRUE(near(cornerAt(asset, 4.5, "LINEAR"), {0, -1, 0}, 1e-5));
    EXPECT_TRUE(near(cornerAt(asset, 1.9, "STEP"), {-1, -1, 0}, 1e-5));
    // Halfway, a spline is at the mean of its ends, plus an eighth of the span times its first tangent.
    EXPECT_TRUE(near(cornerAt(asset, 1, "CUBICSPLINE"), {1.25, -1, 0}, 1e-5));
    // The first clip has turned it by 30 degrees.
    EXPECT_TRUE(near(leftOf(path, "worldNormal", "", 2.0 / 3), 255.0 * dvec3(0.5, 0, std::sqrt(0.75))));
}

TEST_F(Gltf, AHandOutOfTheFirstVersionIsJudgedWithItsModelStillAndWhole)
{
    add<float>("SCALAR", {0, 2});
    add<float>("VEC3", {0, 0, 0, 4, 0, 0});
    const QString model =
        write("'materials': [{'alphaMode': 'MASK'}], 'animations': [{'samplers': [{'input': 2, 'output': 3}], "
              "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}]",
              {}, ", 'material': 0");
    for (const bool wholeModels : {false, true}) {
        const Trial stored{.scene =
                               folder.write("case.lambent", R"({"lambent": 1, "model": {"source": "a.gltf"}})"),
                           .target = folder.write("case.png", encodePng(render({}))),
                           .wholeModels = wholeModels};
        const Rubric rubric =
            readRubric({.trials = {stored}}, {}, [](const QString& path, AssetKind) { return load(path); });
        const Mesh& mesh = *rubric.assets[model].mesh;
        EXPECT_EQ(mesh.rig != nullptr, wholeModels);
        EXPECT_EQ(mesh.materials.back().alphaMode, wholeModels ? AlphaMode::Mask : AlphaMode::Opaque);
        EXPECT_EQ(mesh.materials.back().doubleSided, !wholeModels);
    }
}

TEST_F(Gltf, ASkinIgnoresItsNodeAndBlendsItsJointsAfterASparseMorph)
{
    add<quint8>("VEC4", {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    add<quint8>("VEC4", {204, 51, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0}, ", 'normalized': true");
    add<float>("SCALAR", {0, 2});
    add<float>("VEC3", {0, 0, 0, 0, 0, 10});
    add<float>("SCALAR", {0, 1});
    add<float>("VEC3", {0, -1, 0});
    accessors << "{'type': 'VEC3', 'componentType': 5126, 'count': 4, 'sparse': {'count': 1, 'indices': "
                 "{'bufferView': 2, 'componentType': 5121}, 'values': {'bufferView': 7}}}";
    const Asset asset = load(write("'nodes': [{'mesh': 0, 'skin': 0, 'scale': [-1, 3, 1]}, {}, {}], 'skins': "
                                   "[{'joints': [1, 2]}], 'animations': [{"
                                   "'samplers': [{'input': 4, 'output': 5}, {'input': 4, 'output': 6}], "
                                   "'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'translation'}}, "
                                   "{'sampler': 1, 'target': {'node': 0, 'path': 'weights'}}]}]",
                                   ", 'JOINTS_0': 2, 'WEIGHTS_0': 3", ", 'targets': [{'POSITION': 8}]"));
    ASSERT_TRUE(asset.mesh) << listed(asset.diagnostics);
    EXPECT_TRUE(near(cornerAt(asset, 1), {-1, -1.5, 1}, 1e-5));
}

TEST_F(Gltf, CompressedMeshesAreTheSameAsPlainOnes)
{
    const std::array<glm::vec3, 3> corners{{{-1, -1, 0}, {1, -1, 0}, {0, 2, 0}}};
    add<float>("VEC3", {-1, -1, 0, 1, -1, 0, 0, 2, 0});
    const auto cornersOf = [this](const QByteArray& primitive) {
        const Asset asset = load(write("'meshes': [{'primitives': [{" + primitive + "}]}]"));
        EXPECT_EQ(listed(asset.diagnostics), "");
        return asset.mesh ? std::optional(boundsOf(*asset.mesh)) : std::nullopt;
    };

    std::vector<uchar> packed(meshopt_encodeVertexBufferBound(3, sizeof(glm::vec3)));
    packed.resize(
        meshopt_encodeVertexBuffer(packed.data(), packed.size(), corners.data(), 3, sizeof(glm::vec3)));
    addView(packed, ", 'extensions': {'EXT_meshopt_compression': {'buffer': 0, 'byteOffset': 100, 'mode': "
                    "'ATTRIBUTES', 'count': 3, 'byteStride': 12, 'byteLength': " +
                        QByteArray::number(packed.size()) + "}}");
    accessors << "{'bufferView': 3, 'type': 'VEC3', 'componentType': 5126, 'count': 3}";

    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    builder.SetAttributeValuesForFace(
        builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32), draco::FaceIndex(0),
        corners.data(), &corners[1], &corners[2]);
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
    addView({encoded.data(), static_cast<qsizetype>(encoded.size())});
    accessors << "{'type': 'VEC3', 'componentType': 5126, 'count': 3}"
              << "{'type': 'SCALAR', 'componentType': 5123, 'count': 3}";

    const Bounds plain = cornersOf("'attributes': {'POSITION': 2}").value();
    EXPECT_TRUE(cornersOf("'attributes': {'POSITION': 3}") == plain);
    EXPECT_TRUE(cornersOf("'attributes': {'POSITION': 4}, 'indices': 5, 'extensions': "
                          "{'KHR_draco_mesh_compression': {'bufferView': 4, 'attributes': {'POSITION': 0}}}") ==
                plain);
}

TEST_F(Gltf, WhatIsNotUsedOrCannotBeReadIsNamed)
{
    const auto says = [this](const QByteArray& keys, const char* text) {
        const std::string found =
            listed(load(write(keys, {}, keys.contains("'materials'") ? ", 'material': 0" : "")).diagnostics);
        EXPECT_NE(found.find(text), std::string::npos) << found;
    };
    says("'extensionsRequired': ['EXT_new']", "error: the model needs the glTF extension EXT_new");
    says("'extensionsUsed': ['KHR_materials_sheen', 'KHR_materials_volume']",
         "warning: the model is drawn without its KHR_materials_volume");
    says("'nodes': [{'mesh': 3}]", "it has no mesh 3");
}

TEST_F(Gltf, AnyOneWrongNumberGivesAMeshOrAMessage)
{
    add<float>("SCALAR", {0, 2});
    add<quint8>("VEC4", {0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    write("'nodes': [{'mesh': 0, 'skin': 0, 'children': [1]}, {}], 'skins': [{'joints': [1, 0]}], 'materials': "
          "[{'normalTexture': {'index': 0}}], 'textures': [{'source': 0}], "
          "'animations': [{'samplers': [{'input': 2, 'output': 2}], 'channels': [{'sampler': 0, 'target': "
          "{'node': 0, 'path': 'weights'}}]}]",
          ", 'JOINTS_0': 3, 'WEIGHTS_0': 3", ", 'material': 0, 'targets': [{'POSITION': 0}]");
    const QString sound = folder.read("a.gltf");
    for (const QRegularExpressionMatch& number : QRegularExpression(R"((?<=[ \[])\d+)").globalMatch(sound)) {
        for (const char* wrong : {"0", "1", "3", "-2", "70000"}) {
            const Asset asset = load(folder.write(
                "a.gltf",
                QString(sound).replace(number.capturedStart(), number.capturedLength(), wrong).toUtf8()));
            EXPECT_NE(asset.mesh != nullptr, hasErrors(asset.diagnostics));
        }
    }
}

TEST_F(Gltf, TheViewersToneMapsFollowTheirFormulas)
{
    const auto mapped = [this](ToneMap toneMap, const QByteArray& color) {
        Scene scene;
        scene.display.toneMap = toneMap;
        scene.shaders[Stage::Fragment] =
            folder.write("a.frag", "#version 330\nout vec4 o;\nvoid main() { o = vec4(" + color + ", 1); }");
        return levelsAt(render(scene), {5, 5}) / 255.0;
    };
    EXPECT_TRUE(near(mapped(ToneMap::PbrNeutral, "0.64, 0.44, 0.24"), {0.6, 0.4, 0.2}, 0.004));
    EXPECT_TRUE(near(mapped(ToneMap::PbrNeutral, "vec3(1.04)"), dvec3(1 - 0.24 * 0.24 / 0.48), 0.004));
    // AgX's curve is at about a half for middle gray.
    EXPECT_TRUE(near(mapped(ToneMap::Agx, "vec3(0.18)"), dvec3(std::pow(0.497, 2.2)), 0.005));
}

} // namespace
} // namespace lambent::test
