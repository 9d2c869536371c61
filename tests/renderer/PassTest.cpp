#include "scene/Assignment.h"
#include "scene/Presets.h"
#include "scene/SceneFile.h"
#include "support/Passes.h"

namespace lambent::test {
namespace {

testing::AssertionResult has(const std::string& text, const std::string& part)
{
    return text.find(part) != std::string::npos ? testing::AssertionSuccess()
                                                : testing::AssertionFailure() << text;
}

constexpr auto counting = "#version 430\nlayout(local_size_x = 8) in;\n"
                          "layout(std430, binding = 5) buffer Counts { float counts[]; };\n"
                          "void main() { uint i = gl_GlobalInvocationID.x; counts[i] += float(i) / 1000.0; }\n";
constexpr auto showingCounts =
    "#version 430\nout vec4 o;\nlayout(std430) readonly buffer Counts { float counts[]; };\n"
    "void main() { o = vec4(counts[10], counts.length() / 255.0, 0, 1); }\n";

TEST_F(Passes, EachBlendFollowsItsFormula)
{
    // A quarter red over (0.4, 0.4, 0.8).
    const std::vector<std::pair<const char*, dvec3>> modes{{"none", {1, 0, 0}},
                                                           {"alpha", {0.55, 0.3, 0.6}},
                                                           {"add", {0.65, 0.4, 0.8}},
                                                           {"premultiplied", {1, 0.3, 0.6}},
                                                           {"multiply", {0.4, 0, 0}}};
    for (const auto& [blend, color] : modes)
        EXPECT_TRUE(near(
            levels(
                QByteArray("'display': {'background': [0.4, 0.4, 0.8]}, 'state': {'cull': 'back', 'blend': '") +
                blend + "'}"),
            255.0 * color))
            << blend;
}

TEST_F(Passes, BlendedObjectsAreDrawnLastFromFarToNearAndTheirFarSidesFirst)
{
    fragment("sides.frag", "o = gl_FrontFacing ? vec4(1, 0, 0, 0.5) : vec4(0, 1, 0, 0.5);");
    fragment("blue.frag", "o = vec4(0, 0, 1, 0.5);");
    const QByteArray prop = "'shaders': {'fragment': 'blue.frag'}, 'state': {'blend': 'alpha', 'cull': 'back'}";
    for (const auto& [z, color] : {std::pair("-3", dvec3(0.5, 0.25, 0.125)), {"2", {0.25, 0.125, 0.5}}})
        EXPECT_TRUE(near(
            levels("'shaders': {'fragment': 'sides.frag'}, 'state': {'blend': 'alpha'}, 'props': [{'scale': "
                   "[0.5, 0.5, 0.5], 'position': [0, 0, " +
                   QByteArray(z) + "], " + prop + "}]"),
            255.0 * color))
            << z;
}

TEST_F(Passes, DepthPassesWhenEqualAndCanBeSwitchedOff)
{
    fragment("green.frag", "o = vec4(0, 1, 0, 1);");
    const QByteArray again = "'passes': [{'name': 'again', 'shaders': {'fragment': 'green.frag'}, 'state': ";
    EXPECT_EQ(levels(again + "{}}]"), dvec3(0, 255, 0));
    EXPECT_EQ(levels(again + "{'cull': 'front'}}]"), dvec3(255, 0, 0));
    EXPECT_EQ(levels(again + "{'cull': 'front', 'depthTest': false}}]"), dvec3(0, 255, 0));
    EXPECT_EQ(levels("'state': {'depthWrite': false}, " + again + "{'cull': 'front'}}]"), dvec3(0, 255, 0));
}

TEST_F(Passes, TheFloorAndAMaterialHaveProgramsAndValuesOfTheirOwn)
{
    fragment("level.frag", "o = vec4(0, level, 0, 1);", "uniform float level = 1.0;");
    folder.write("two.mtl", "newmtl left\nKd 1 1 1\nnewmtl right\nKd 1 1 1\n");
    folder.write("two.obj", "mtllib two.mtl\nv -2 -1 0\nv 0 -1 0\nv -1 1 0\nv 2 -1 0\nv 1 1 0\nusemtl left\nf "
                            "1 2 3\nusemtl right\nf 2 4 5\n");
    const QByteArray own = "{'shaders': {'fragment': 'level.frag'}, 'uniforms': {'level': ";
    const Scene scene = sceneOf(
        "'floor': " + own +
        "0.2}}, 'floorHeight': -1, 'model': {'source': 'two.obj', 'materials': {'right': " + own + "0.6}}}}");
    EXPECT_EQ(seenAt(scene, {-0.45, -0.1, 0}), dvec3(255, 0, 0));
    EXPECT_EQ(seenAt(scene, {0.45, -0.1, 0}), dvec3(0, 153, 0));
    EXPECT_EQ(seenAt(scene, {0, -1, -1}), dvec3(0, 51, 0));
    EXPECT_TRUE(has(problemsOf("'model': {'source': 'two.obj', 'materials': {'rigth': " + own + "1}}}}"),
                    "It has left, right"));
}

TEST_F(Passes, APropWithItsOwnVertexShaderCastsItsOwnShadow)
{
    folder.write("aside.vert",
                 "#version 330\n#include <lambent/scene.glsl>\nlayout(location = 0) in vec3 p;\nvoid main() { "
                 "gl_Position = projectionMatrix * viewMatrix * vec4(0.3 * p + vec3(1.5, 0, 0), 1); }");
    folder.write("white.frag", "#version 330\nout vec4 o; void main() { o = vec4(1); }");
    Scene scene =
        sceneOf("'floor': true, 'lights': [{'type': 'directional', 'direction': [0, -1, 0], 'shadow': true}], "
                "'props': [{'shaders': {'vertex': 'aside.vert', 'fragment': 'white.frag'}}]");
    scene.shaders = readPreset("phong").shaders;
    scene.ambient.color = glm::vec3(0);
    EXPECT_EQ(seenAt(scene, {1.5, -1, 0}), dvec3(0));
    EXPECT_TRUE(near(seenAt(scene, {-1.5, -1, 0}), dvec3(127.5)));
    scene.props[0].program.state.blend = Blend::Add;
    EXPECT_TRUE(near(seenAt(scene, {1.5, -1, 0}), dvec3(127.5)));
}

TEST_F(Passes, OutputsGoIntoTargetsInTheOrderOfTheirDeclarations)
{
    folder.write("two.frag", "#version 330\nin vec2 texCoord; out vec4 zebra; out vec3 ant;\nvoid main() { "
                             "zebra = vec4(0.2); ant = vec3(3.0); }");
    fragment("join.frag",
             "o = vec4(texture(a, texCoord).r, texture(b, texCoord).r / 5.0, textureSize(a, 0).x / 255.0, 1);",
             "uniform sampler2D a, b;");
    const auto withFormat = [&](const QByteArray& format) {
        return levels("'shaders': {'fragment': 'two.frag'}, 'targets': {'a': {'scale': 0.5}, 'b': {'scale': "
                      "0.5, 'format': '" +
                      format +
                      "'}}, 'passes': [{'name': 'main', 'into': ['a', 'b']}, {'draw': 'screen', 'shaders': "
                      "{'fragment': 'join.frag'}}]");
    };
    EXPECT_EQ(withFormat("rgba16f"), dvec3(51, 153, 80));
    EXPECT_EQ(withFormat("rgba8"), dvec3(51, 51, 80));
}

TEST_F(Passes, APassThatReadsWhatItWritesSeesTheStateBeforeIt)
{
    fragment("mirror.frag", "o = texture(sceneColor, vec2(1.0 - texCoord.x, texCoord.y)) + vec4(0, 0.2, 0, 0);",
             "uniform sampler2D sceneColor;");
    const QByteArray mirror = "{'draw': 'screen', 'shaders': {'fragment': 'mirror.frag'}}";
    const Scene scene =
        sceneOf("'model': {'position': [1.2, 0, 0]}, 'passes': [" + mirror + ',' + mirror + ',' + mirror + ']');
    EXPECT_TRUE(near(seenAt(scene, {-1.2, 0, 0}), {255, 153, 0}));
    EXPECT_TRUE(near(seenAt(scene, {1.2, 0, 0}), {0, 153, 0}));
}

TEST_F(Passes, AKeptTargetStepsOnceAFrameHoweverOftenTheFrameIsDrawn)
{
    fragment("count.frag", "o = texture(sum, texCoord) + 0.01;", "uniform sampler2D sum;");
    fragment("show.frag", "o = 0.5 * texture(sceneColor, texCoord).r + texture(sum, texCoord);",
             "uniform sampler2D sum, sceneColor;");
    const Snapshot snapshot{sceneOf(
        "'targets': {'sum': {'format': 'rgba32f', 'keep': true}}, 'passes': [{'draw': 'screen', 'shaders': "
        "{'fragment': 'count.frag'}, 'into': ['sum']}, {'draw': 'screen', 'shaders': {'fragment': "
        "'show.frag'}}]")};
    const Build build = renderer.build(snapshot);
    TargetHistory history;
    Diagnostics found;
    for (const auto& [time, frames] : {std::pair(0.0, 1), {0.5, 31}, {0.5, 31}, {0.25, 16}})
        for (const bool antialiased : {false, true})
            EXPECT_TRUE(
                near(levelsAt(renderer.render(build, snapshot, {size, time, antialiased}, found, {}, history),
                              {2, 2}),
                     dvec3(2.55 * frames)));
}

TEST_F(Passes, AComputePassFillsABufferThatALaterPassReads)
{
    folder.write("count.comp", counting);
    folder.write("show.frag", showingCounts);
    const auto keys = [](const QByteArray& buffers, const QByteArray& groups) {
        return buffers + "'passes': [{'draw': 'compute', " + groups +
               "'shaders': {'compute': 'count.comp'}}, {'draw': 'screen', 'shaders': {'fragment': "
               "'show.frag'}}]";
    };
    EXPECT_TRUE(near(levels(keys("", "'groups': [4], "), middle, 0.5), {2.55, 32, 0}, 0.5));
    EXPECT_TRUE(near(levels(keys("'buffers': {'Counts': {'count': 40, 'keep': true}}, ", ""), middle, 0.5),
                     {31 * 2.55, 40, 0}, 0.5));
    EXPECT_TRUE(has(problemsOf(keys("", "")), "nothing tells how many groups"));
}

TEST_F(Passes, InstancesPointsAndLinesAreDrawn)
{
    // Instance i is a point in the middle of pixel column 10 i, or a line up that column.
    folder.write(
        "dots.vert",
        "#version 330\nout vec2 texCoord; void main() { texCoord = vec2(0); gl_PointSize = 3.0; gl_Position = "
        "vec4((10.0 * float(gl_InstanceID) + 0.5) / 80.0 - 1.0, 0.9 * float(gl_VertexID), -1, 1); }");
    const auto keys = [](const QByteArray& primitive) {
        return "'model': {'position': [0, 9, 0]}, 'passes': [{'vertices': 2, 'instances': 4, 'primitive': '" +
               primitive + "', 'shaders': {'vertex': 'dots.vert', 'fragment': 'red.frag'}}]";
    };
    EXPECT_EQ(levels(keys("points"), {31, 60}).r, 255);
    EXPECT_EQ(levels(keys("points"), {30, 30}).r, 0);
    EXPECT_EQ(levels(keys("points"), {40, 60}).r, 0);
    EXPECT_EQ(levels(keys("lines"), {30, 30}).r, 255);
    EXPECT_EQ(levels(keys("lines"), {31, 30}).r, 0);
}

TEST_F(Passes, APassFromALightGivesTheDepthThatItsMatrixLeadsTo)
{
    folder.write("lit.frag", "#version 330\nuniform sampler2DShadow map; uniform mat4 lightMatrix; in vec3 "
                             "worldPosition; out vec4 o;\n"
                             "void main() { vec4 c = lightMatrix * vec4(worldPosition, 1); o = "
                             "vec4(texture(map, 0.5 * c.xyz / c.w + vec3(0.5, 0.5, 0.49))); }");
    // From 4 above, a unit ball hides the floor out to 5 tan(asin(1/4)), which is 1.29.
    for (const auto& [light, edge] :
         {std::pair("'position': [0, 4, 0]", 1.29), {"'type': 'directional', 'direction': [0, -1, 0]", 1}}) {
        const Scene scene = sceneOf(
            "'shaders': {'fragment': 'lit.frag'}, 'floor': true, 'lights': [{'position': [5, 0, 0]}, {" +
            QByteArray(light) +
            "}], 'targets': {'map': {'format': 'depth', 'size': 256}}, 'passes': [{'light': 1, 'into': 'map'}, "
            "{'name': 'main'}]");
        EXPECT_EQ(seenAt(scene, {edge - 0.12, -1, 0}).r, 0) << light;
        EXPECT_EQ(seenAt(scene, {edge + 0.12, -1, 0}).r, 255) << light;
    }
}

TEST_F(Passes, EdgesStayAntialiasedUnderAPostEffect)
{
    fragment("same.frag", "o = texture(sceneColor, texCoord);", "uniform sampler2D sceneColor;");
    const QImage plain = render(sceneOf("'title': ''"), {size});
    EXPECT_LT(
        meanDifference(
            render(sceneOf("'passes': [{'draw': 'screen', 'shaders': {'fragment': 'same.frag'}}]"), {size}),
            plain),
        0.01);
    EXPECT_GT(meanDifference(render(sceneOf("'title': ''")), plain), 0.1);
}

TEST_F(Passes, SlicesAndBandsLeaveNoSeamsInWhatBlends)
{
    fragment("same.frag", "o = texture(sceneColor, texCoord);", "uniform sampler2D sceneColor;");
    fragment("slow.frag", "o = vec4(1, 1, 1, 0); for (int i = 0; i < n; ++i) o.a += 0.001;",
             "uniform int n = 200;");
    for (const QByteArray passes : {"", "{'draw': 'screen', 'shaders': {'fragment': 'same.frag'}}"}) {
        const Snapshot snapshot{sceneOf("'shaders': {'fragment': 'slow.frag'}, 'model': {'detail': 16}, "
                                        "'state': {'blend': 'add'}, 'passes': [" +
                                        passes + ']')};
        Diagnostics found;
        const QImage picture = renderer.render(renderer.build(snapshot), snapshot, {size}, found, {2e-3, 0});
        for (int y = 35; y < 85; ++y)
            for (int x = 62; x < 98; ++x)
                ASSERT_TRUE(near(levelsAt(picture, {x, y}), dvec3(102))) << x << ' ' << y;
    }
}

TEST_F(Passes, AnEndlessLoopIsFoundInAnyPassAndALongOneIsWaitedFor)
{
    folder.write(
        "loop.comp",
        "#version 430\nlayout(local_size_x = 8, local_size_y = 8) in;\nlayout(rgba16f) uniform image2D "
        "sceneColor; uniform int step = 1;\n"
        "void main() { ivec2 p = ivec2(gl_GlobalInvocationID); vec4 o = imageLoad(sceneColor, p);\n"
        "for (int i = 0; i < 200; i += p.y == 6 ? step : 1) o.g += 0.001;\nimageStore(sceneColor, p, o); }");
    folder.write("loop.frag", "#version 330\nin vec2 texCoord; out vec4 o;\nuniform int step = 1;\nvoid main() "
                              "{ o = vec4(0, 1, 0, 0);\n"
                              "for (int i = 0; i < 200; i += step) o.a += 0.001; }");
    const QByteArray adds = "'shaders': {'fragment': 'loop.frag'}, 'state': {'blend': 'add', 'cull': 'back'}";
    for (const QByteArray& start :
         QByteArrayList{"'passes': [{'draw': 'compute', 'shaders': {'compute': 'loop.comp'}",
                        "'passes': [{'draw': 'screen', " + adds, "'props': [{'position': [0, 0, 1], " + adds}) {
        EXPECT_TRUE(near(levels(start + "}]"), {255, 51, 0})) << start.constData();
        EXPECT_TRUE(
            has(problemsOf(start + ", 'uniforms': {'step': 0}}]"), ":5:1: error: this loop does not end"));
    }
}

TEST_F(Passes, EditingOnePassOfSixCompilesOnlyThatOne)
{
    QByteArray passes;
    Snapshot snapshot;
    const auto write = [&](int pass, const QString& added) {
        snapshot.sources.texts[folder.path(QString("%1.frag").arg(pass))] =
            QString("#version 330\nuniform sampler2D sceneColor; in vec2 texCoord; out vec4 o;\nvoid main() { "
                    "o = texture(sceneColor, texCoord) + %1; }")
                .arg(added);
    };
    for (int pass = 1; pass <= 5; ++pass) {
        passes += QString("%1{'draw': 'screen', 'shaders': {'fragment': '%2.frag'}}")
                      .arg(pass > 1 ? "," : "")
                      .arg(pass)
                      .toUtf8();
        write(pass, QString("0.0%1").arg(pass));
    }
    snapshot.scene = sceneOf("'passes': [" + passes + ']');
    snapshot.sources.texts[folder.path("red.frag")] = folder.read("red.frag");
    const auto level = [&] {
        Diagnostics found;
        return levelsAt(renderer.render(renderer.build(snapshot), snapshot, {size}, found), middle).g;
    };
    EXPECT_NEAR(level(), 0.15 * 255, 1);
    const RendererCounts before = renderer.counts();
    write(3, "0.28");
    EXPECT_NEAR(level(), 0.4 * 255, 1);
    EXPECT_EQ(renderer.counts().compiles, before.compiles + 1);
    EXPECT_EQ(renderer.counts().analyses, before.analyses + 1);
}

TEST_F(Passes, MistakesAreNamedAtTheirKeyOrLine)
{
    folder.write("two.frag",
                 "#version 330\nin vec2 texCoord; out vec4 a;\nout vec4 b;\nvoid main() { a = b = vec4(1); }");
    fragment("typo.frag", "o = texture(glwo, texCoord);", "uniform sampler2D glwo;");
    fragment("glow.frag", "o = texture(glow, texCoord);", "uniform sampler2D glow;");
    folder.write("bytes.comp",
                 "#version 430\nlayout(local_size_x = 1) in;\nlayout(rgba8) uniform image2D sceneColor;\n"
                 "void main() { imageStore(sceneColor, ivec2(0), vec4(1)); }");
    const QByteArray glow = "'targets': {'glow': {}, 'small': {'scale': 0.5}}, 'passes': [\n";
    const std::vector<std::pair<QByteArray, const char*>> cases{
        {glow + "{'name': 'main', 'into': [\n'glwo']}]",
         "scene.lambent:3:1: error: the pass \"main\" draws into \"glwo\""},
        {glow + "{'name': 'main', 'into': ['glow',\n'sceneColor']}]",
         "scene.lambent:3:1: error: the pass \"main\" draws into \"sceneColor\", and red.frag sets no"},
        {glow + "{'name': 'main', 'into': ['glow', 'small']}]", "must be of one size"},
        {glow + "{'name': 'main', 'into': ['glow']}]", "what is drawn into \"glow\" goes nowhere"},
        {"'shaders': {'fragment': 'two.frag'}", "two.frag:3:10: warning: 'b' goes nowhere"},
        {glow + "{'draw': 'screen', 'shaders': {'fragment': 'typo.frag'}}]",
         "typo.frag:3:19: warning: no target is named 'glwo'"},
        {glow + "{'draw': 'screen', 'shaders': {'fragment': 'glow.frag'}}]",
         "glow.frag:3:19: warning: \"glow\" is empty"},
        {glow + "{'draw': 'screen'}]", "scene.lambent:2:1: error: the screen pass \"pass1\" needs"},
        {glow + "{'draw': 'compute', 'shaders': {'compute': 'bytes.comp'}}]",
         "bytes.comp:3:8: error: 'sceneColor' is declared as rgba8"},
        {glow + "{'name': 'a'}, {'name': 'a'}]", "two passes are named"},
        {glow + "{'objects': [3]}]", "draws \"props.2\", and the objects are opaque, floor, model"},
        {glow + "{'light': 1}]", "looks from light 1, and the scene has 1"},
        {"'props': [{'state': {'blend': 'add'}}]", "has no \"shaders\""},
        {"'passes': [" + QByteArray("{},").repeated(32) + "{}]", "has 33 entries, and the limit is 32"},
        {"'targets': {'big': {'size': 16384, 'format': 'rgba32f'}}, 'passes': [{'into': ['big']}]",
         "the limit is 2048 MB"}};
    for (const auto& [keys, message] : cases)
        EXPECT_TRUE(has(problemsOf(keys), message));
}

TEST_F(Passes, AFileSaysVersionTwoOnlyIfItNeedsToAndReadsBackTheSame)
{
    Diagnostics warnings;
    for (const Preset& preset : listPresets()) {
        const Scene scene = readPreset(preset.id);
        const QByteArray text = sceneToText(scene, {});
        EXPECT_EQ(sceneFromText(text, "a", warnings), scene) << preset.id.toStdString();
        EXPECT_EQ(text.contains("\"lambent\": 2"),
                  readFile(presetPath(preset.id), megabyte).contains("\"lambent\": 2"));
    }
    Scene scene = readPreset("hologram");
    scene.floor = false;
    EXPECT_EQ(sceneFromText(sceneToText(scene, {}), "a", warnings), scene);
    EXPECT_EQ(listed(warnings), "");
}

TEST_F(Passes, SetReachesEveryProgram)
{
    Scene scene = readPreset("bloom");
    Diagnostics warnings;
    for (const char* text : {"passes.bright.uniforms.fog.depth=3", "passes.2.textures.glow.source=sceneDepth",
                             "floor.shaders.fragment=a.frag", "props.1.state.blend=add"})
        scene = assign(scene, parseAssignment(text).value(), "/base", warnings);
    EXPECT_EQ(scene.passes[1].program.uniforms.at("fog.depth").numbers, std::vector{3.0});
    EXPECT_EQ(scene.passes[2].program.textures.at("glow").source, sceneDepth);
    EXPECT_EQ(scene.floorProgram.shaders[Stage::Fragment], "/base/a.frag");
    EXPECT_EQ(scene.props[1].program.state.blend, Blend::Add);
}

TEST_F(Passes, OpaqueStandsForTheObjectsThatDoNotBlend)
{
    fragment("green.frag", "o = vec4(0, 0.2, 0, 1);");
    const QByteArray pass =
        "'passes': [{'name': 'over', 'objects': ['opaque'], 'shaders': {'fragment': 'green.frag'}}]";
    EXPECT_TRUE(near(levels(pass), {0, 51, 0}));
    EXPECT_EQ(levels("'state': {'blend': 'add'}, " + pass).g, 0);
}

TEST_F(Passes, EachObjectsProgramMustFillEveryTarget)
{
    fragment("two.frag", "o = vec4(1); second = vec4(1);", "layout(location = 1) out vec4 second;");
    fragment("one.frag", "o = vec4(1);");
    const QByteArray keys = "'shaders': {'fragment': 'two.frag'}, 'props': [{'shaders': {'fragment': "
                            "'one.frag'}}], 'targets': {'b': {}}, "
                            "'passes': [{'name': 'main', 'into': ['sceneColor', 'b']";
    EXPECT_NE(problemsOf(keys + "}]").find("one.frag sets no output for that"), std::string::npos);
    EXPECT_EQ(problemsOf(keys + ", 'objects': ['model']}]").find("error"), std::string::npos);
}

TEST_F(Passes, AnObjectOfAnotherPassCastsItsShadow)
{
    Scene scene = readPreset("shadows");
    const QImage together = render(scene);
    scene.passes = {{.name = mainName, .objects = {"floor"}}, {.name = "rest", .objects = {"model"}}};
    for (int prop = 1; prop <= std::ssize(scene.props); ++prop)
        scene.passes[1].objects << keyOfObject(prop);
    EXPECT_LT(meanDifference(render(scene), together), 0.01);
}

TEST_F(Passes, AComputePassThatOnlyReadsThePictureCoversIt)
{
    folder.write("count.comp", "#version 430\nlayout(local_size_x = 8, local_size_y = 8) in;\nlayout(rgba16f) "
                               "readonly uniform image2D source; // @allow missing-target\n"
                               "buffer Bins { uint bins[4]; };\nvoid main() { atomicAdd(bins[0], "
                               "imageLoad(source, ivec2(0)).r < 9.0 ? 1u : 0u); }");
    folder.write("show.frag", "#version 430\nreadonly buffer Bins { uint bins[4]; };\nout vec4 o;\nvoid main() "
                              "{ o = vec4(float(bins[0]) / (5.0 * 160.0 * 120.0)); }");
    EXPECT_TRUE(
        near(levels("'passes': [{'name': 'count', 'draw': 'compute', 'shaders': {'compute': 'count.comp'}},"
                    "{'name': 'show', 'draw': 'screen', 'shaders': {'fragment': 'show.frag'}}]"),
             dvec3(51)));
}

} // namespace
} // namespace lambent::test
