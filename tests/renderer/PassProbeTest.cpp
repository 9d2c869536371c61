#include "analysis/Checks.h"
#include "analysis/Judging.h"
#include "analysis/ValueMaps.h"
#include "scene/Presets.h"
#include "support/Passes.h"

namespace lambent::test {
namespace {

using PassProbe = Passes;

QString namesOf(const std::vector<Layer>& layers)
{
    QStringList names;
    for (const Layer& layer : layers)
        names << layer.pass + (layer.object ? QString(":%1").arg(*layer.object) : QString());
    return names.join(' ');
}

TEST_F(PassProbe, ListsEachBlendedLayerThatShowsAndTracesAnyOfThem)
{
    fragment("sides.frag", "float side = gl_FrontFacing ? 1.0 : -1.0; o = vec4(side, 0, 0, 0.5);");
    const QByteArray own = "'shaders': {'fragment': 'red.frag'}, 'uniforms': {'opacity': 0.75}}";
    for (const QByteArray blend : {"alpha", "add"}) {
        const Scene scene = sceneOf("'shaders': {'fragment': 'sides.frag'}, 'state': {'blend': '" + blend +
                                    "'}, 'props': [{'position': [0, 0, -6], " + own +
                                    ", {'position': [0, 0, -3], " + own + ']');
        const Spot spot = spotAt({83, 52}, size);
        EXPECT_EQ(namesOf(probe(scene, {spot}).layers), "main:2 main:0 main:0");
        EXPECT_EQ(probe(scene, {spot, 0}).trace.color, glm::vec4(1, 0, 0, 0.75F));
        double sides = 0;
        for (const size_t layer : {1U, 2U}) {
            const Trace trace = probe(scene, {spot, layer}).trace;
            const double side = valueOf(trace.run, "side").at(0);
            EXPECT_NEAR(trace.surface->point.position.z, 0.97 * side, 0.04);
            EXPECT_TRUE(blend == "add" || side == (layer == 1 ? -1 : 1));
            sides += side;
        }
        EXPECT_EQ(sides, 0);
    }
}

TEST_F(PassProbe, FindsTheInstanceThatDrewThePixel)
{
    folder.write("row.vert", "#version 330\n#include <lambent/scene.glsl>\nlayout(location = 0) in vec3 p; out "
                             "vec2 texCoord;\nvoid main() { "
                             "float x = float(gl_InstanceID) - 2.0; texCoord = vec2(x); gl_Position = "
                             "projectionMatrix * viewMatrix * vec4(0.3 * p + vec3(x, 0, 0), 1); }");
    fragment("x.frag", "o = texCoord.xxxx;");
    for (const QByteArray state : {"", "'blend': 'add'"}) {
        const Scene scene = sceneOf("'shaders': {'vertex': 'row.vert', 'fragment': 'x.frag'}, 'state': {" +
                                    state + "}, 'passes': [{'name': 'main', 'instances': 5}]");
        const Trace trace = probe(scene, {spotAt(pixelOf(scene.camera, size, {1, 0.1, 0}), size)}).trace;
        EXPECT_NEAR(trace.color.r, 1, 1e-5);
        EXPECT_EQ(trace.surface->instance, 3);
        EXPECT_EQ(valueOf(trace.surface->corners.at(0).run, "x"), std::vector{1.0});
    }
}

TEST_F(PassProbe, GoesFromASampledTexelOnToThePassThatWroteIt)
{
    fragment("place.frag", "vec2 at = gl_FragCoord.xy; o = vec4(at, 0, 1);");
    fragment("show.frag", "o = fetch(places);",
             "uniform sampler2D places; vec4 fetch(sampler2D s) { return texture(s, vec2(1.255, 0.105)); }");
    const Scene scene = sceneOf("'targets': {'places': {'size': [100, 100], 'wrap': 'repeat', 'filter': "
                                "'nearest'}}, 'passes': [{'name': 'place', 'draw': 'screen', "
                                "'shaders': {'fragment': 'place.frag'}, 'into': ['places']}, {'name': 'show', "
                                "'draw': 'screen', 'shaders': {'fragment': 'show.frag'}}]");
    const Probing last = probe(scene, {spotAt(middle, size)});
    EXPECT_EQ(namesOf(last.layers), "show");
    std::optional<TexelRead> read;
    for (const lambent::Run::Event& event : last.trace.run.events)
        read = read ? read : texelReadBy(last.trace, last.trace.run, event);
    ASSERT_TRUE(read);
    EXPECT_EQ(read->texel, QPoint(25, 89));
    EXPECT_EQ(valueOf(probe(scene, {read->spot()}).trace.run, "at"), (std::vector{25.5, 10.5}));
}

TEST_F(PassProbe, TheFocusDecidesBetweenAnObjectAndTheEffectOverIt)
{
    const Scene scene = readPreset("bloom");
    const auto passFor = [&](const QString& focus) {
        const Probing probing = probe(scene, {.spot = spotAt(middle, size), .focus = focus});
        return probing.trace.isHit ? probing.layers.at(*probing.layer).pass : QString();
    };
    EXPECT_EQ(passFor({}), "bloom");
    for (const QString pass : {"bloom", "bright", "down"})
        EXPECT_EQ(passFor("passes." + pass), pass);
    EXPECT_EQ(passFor(mainName), mainName);
}

TEST_F(PassProbe, FollowsTheInvocationThatStoredATexelWithoutRunningTheFrameTwice)
{
    folder.write(
        "flip.comp",
        "#version 430\nlayout(local_size_x = 8, local_size_y = 8) in;\nwriteonly uniform image2D picture;\n"
        "layout(std430) buffer Runs { int runs[]; };\nvoid main() { ivec2 p = ivec2(gl_GlobalInvocationID);\n"
        "int n = ++runs[p.x + 160 * p.y]; imageStore(picture, ivec2(159 - p.x, p.y), vec4(p, n, 1)); }");
    const Scene scene = sceneOf("'buffers': {'Runs': {'keep': true}}, 'passes': [{'name': 'flip', 'draw': "
                                "'compute', 'shaders': {'compute': 'flip.comp'}}]");
    inspect(
        scene,
        [&](const FrameContext& frame) {
            for (int again = 0; again < 2; ++again) {
                const Trace trace = Prober(renderer).probe(frame, {spotAt({9, 19}, size)}).trace;
                EXPECT_EQ(trace.invocation, glm::ivec3(150, 100, 0));
                EXPECT_EQ(trace.color, glm::vec4(150, 100, 7, 1));
                EXPECT_EQ(valueOf(trace.run, "n"), std::vector{7.0});
            }
            EXPECT_EQ(
                valueOf(Prober(renderer).probe(frame, {{.pass = "flip", .invocation = 485}}).trace.run, "p"),
                (std::vector{5.0, 3.0}));
            const BufferTable table = renderer.readBuffer(frame, "Runs", 16'100);
            EXPECT_EQ(table.rows, 160 * 120);
            EXPECT_EQ(table.columns.at(0).cells.at(50), std::vector{7.0});
        },
        0.1);
}

TEST_F(PassProbe, ShowsAVariableOfAnyProgramBehindWhatHidesIt)
{
    fragment("own.frag", "float level = 3.0; o = vec4(level);");
    const Scene scene = sceneOf("'props': [{'position': [1, 0, -2], 'shaders': {'fragment': 'own.frag'}}]");
    inspect(scene, [&](const FrameContext& frame) {
        const VariableChoice choice{"level", {folder.path("own.frag"), 4, 1}, ValueRange{0, 3}};
        const QImage picture =
            pictureOf(renderer, frame, choice, prepareVariable(renderer, frame.build, choice)).image;
        EXPECT_EQ(picture.pixel(pixelOf(scene.camera, size, {1.8, 0, -2})), rampColor(1));
        EXPECT_EQ(picture.pixel(pixelOf(scene.camera, size, {0.8, 0, -2})), picture.pixel(0, 0));
    });
}

TEST_F(PassProbe, CostAddsUpLayersAndPasses)
{
    // Both sides of the ball make 3 iterations and 1 read. The pass makes 4 and 4, at a quarter of the pixels.
    fragment("three.frag", "o = texture(map, texCoord); for (int i = 0; i < 3; ++i) o *= 0.5;",
             "uniform sampler2D map; // @allow unbound");
    fragment("four.frag", "o = vec4(0); int i = 0; while (i++ < 4) o += texture(sceneColor, texCoord);",
             "uniform sampler2D sceneColor;");
    const Scene scene =
        sceneOf("'shaders': {'fragment': 'three.frag'}, 'state': {'blend': 'add'}, 'targets': {'half': "
                "{'scale': 0.5}}, "
                "'passes': [{'draw': 'screen', 'shaders': {'fragment': 'four.frag'}, 'into': ['half']}]");
    inspect(scene, [&](const FrameContext& frame) {
        for (const auto& [subject, most] : {std::pair(VariableChoice::Subject::Iterations, 7.0),
                                            {VariableChoice::Subject::TextureReads, 3}}) {
            const VariableChoice choice{.subject = subject};
            const VariablePicture cost =
                pictureOf(renderer, frame, choice, prepareVariable(renderer, frame.build, choice));
            EXPECT_EQ(cost.range, (ValueRange{0, most}));
            EXPECT_EQ(cost.image.pixel(middle), rampColor(1));
            EXPECT_EQ(cost.image.pixel(0, 0), rampColor(1 / most));
        }
    });
}

TEST_F(PassProbe, AControlThatReachesOnlyAlphaSaysSoUntilSomethingBlends)
{
    fragment("own.frag", "o = vec4(gain, 0, 0, gain * fade);",
             "uniform float gain = 1.0;\nuniform float fade = 1.0;");
    Scene scene = sceneOf(
        "'state': {'blend': 'add'}, 'props': [{'position': [1, 0, 0], 'shaders': {'fragment': 'own.frag'}}]");
    const auto check = [&] { return checkLighting(renderer, renderer.build({scene}), {scene}, {size}); };
    const Diagnostics found = check();
    ASSERT_EQ(found.size(), 1) << listed(found);
    EXPECT_EQ(found[0].location.line, 4);
    EXPECT_EQ(found[0].fix->sceneKey, "props.0.state.blend");
    scene.props[0].program.state.blend = Blend::Alpha;
    EXPECT_EQ(listed(check()), "");
}

TEST_F(PassProbe, AnExerciseJudgesAPassByOtherValuesOfItsControls)
{
    const auto workWith = [&](const QString& name, const QByteArray& factor, const QByteArray& more = {}) {
        fragment(name, "o = " + factor + " * texture(sceneColor, texCoord);",
                 "uniform sampler2D sceneColor; uniform float gain = 0.5;");
        return Snapshot{sceneOf("'passes': [{'name': 'dim', 'draw': 'screen', 'shaders': {'fragment': '" +
                                name.toUtf8() + "'}" + more + "}]")};
    };
    Rubric rubric = rubricFor(workWith("solution.frag", "gain"));
    drawTargets(renderer, rubric);
    EXPECT_EQ(
        judge(renderer, rubric, workWith("right.frag", "(1.0 * gain)", ", 'uniforms': {'gain': 0.1}"), false)
            .problem(),
        "");
    EXPECT_TRUE(judge(renderer, rubric, workWith("fixed.frag", "0.5"), false)
                    .problem()
                    .startsWith("With other values"));
    EXPECT_NE(judge(renderer, rubric, workWith("off.frag", "gain", ", 'enabled': false"), false).problem(), "");
}

TEST_F(PassProbe, TheLayersAddUpToThePictureForEveryPreset)
{
    for (const Preset& preset : listPresets()) {
        Scene scene = readPreset(preset.id);
        scene.display.wireframe = scene.display.normals = scene.display.clipping = false;
        const QImage picture = render(scene);
        int hits = 0;
        for (const QPoint at : {QPoint(87, 53), QPoint(70, 66), QPoint(44, 35), QPoint(100, 90)}) {
            const Spot spot = spotAt(at, picture.size());
            const Probing top = probe(scene, {spot});
            if (!top.trace.isHit || top.trace.isDiscarded)
                continue;
            ++hits;
            dvec3 color = scene.display.background;
            for (size_t layer = 0; layer < top.layers.size(); ++layer) {
                const glm::dvec4 own =
                    layer == top.layer ? top.trace.color : probe(scene, {spot, layer}).trace.color;
                const Blend blend = top.layers[layer].blend;
                ASSERT_TRUE(blend != Blend::Premultiplied);
                color = blend == Blend::Alpha      ? glm::mix(color, dvec3(own), own.a)
                        : blend == Blend::Add      ? color + dvec3(own) * own.a
                        : blend == Blend::Multiply ? color * dvec3(own)
                                                   : dvec3(own);
            }
            EXPECT_TRUE(near(levelsAt(picture, at), displayed(color, scene.display), 1.0))
                << preset.id.toStdString();
        }
        EXPECT_GT(hits, 0) << preset.id.toStdString();
    }
}

} // namespace
} // namespace lambent::test
