#include "programs/ScenePrograms.h"
#include "support/Rendering.h"

namespace lambent::test {
namespace {

class Sketches : public Rendering {
protected:
    static QByteArray drawing(const QByteArray& body)
    {
        return "void mainImage(out vec4 o, vec2 p)\n{\n" + body + "\n}\n";
    }

    void setImage(const QByteArray& text) { scene.shaders[Stage::Fragment] = folder.write("image.glsl", text); }
    void setBuffer(size_t index, const QByteArray& text)
    {
        scene.sketch.buffers[index] = folder.write(bufferKey(index) + ".glsl", text);
    }
    void connect(const QString& channel, const QString& source)
    {
        scene.textures[channel] = {.source = source, .filter = Filter::Nearest};
    }
    dvec3 at(double time, const Mouse& mouse = {})
    {
        return levelsAt(render(scene, {.size = {40, 20}, .time = time, .mouse = mouse}), {0, 19});
    }
    Dialect dialect() const { return analyze(recipeOf(scene), scene, {}).program.dialect; }

    Scene scene;
};

TEST_F(Sketches, EachHostIsRecognizedAndGivesItsUniforms)
{
    const Mouse mouse{.hover = {0.25F, 0.5F}};
    const std::vector<std::pair<Dialect, QByteArray>> sketches{
        {Dialect::Shadertoy, drawing("o = vec4(iResolution.x, float(iFrame) / 6.0, 5.0 * iTime, 0) / 255.0;")},
        {Dialect::Shadertoy,
         "#define mainImage(o, p) o = vec4(iResolution.x, 20, 5.0 * iGlobalTime, 0) / 255.0\n"},
        {Dialect::Shadertoy,
         "uniform vec2 iResolution; void main() { gl_FragColor = vec4(iResolution, 5.0 * iTime, 0) / 255.0; }"},
        {Dialect::BookOfShaders,
         "#ifdef GL_ES\nprecision mediump float;\nuniform vec2 u_resolution, u_mouse;\n#endif\nuniform float "
         "u_time;\n"
         "void main() { gl_FragColor = vec4(u_resolution.x, 10.0 * u_time, u_mouse.x, 1) / 255.0; }"},
        {Dialect::Sandbox, "precision mediump float;\n#extension GL_OES_standard_derivatives : enable\n"
                           "uniform vec2 resolution, mouse; varying vec2 surfacePosition;\n"
                           "void main() { gl_FragColor = vec4(resolution.x, 1.0 / dFdx(surfacePosition.x), "
                           "40.0 * mouse.x, 1) / 255.0; }"}};
    for (const auto& [expected, text] : sketches) {
        SCOPED_TRACE(text.constData());
        setImage(text);
        EXPECT_EQ(dialect(), expected);
        EXPECT_TRUE(near(at(2, mouse), {40, 20, 10}));
    }
}

TEST_F(Sketches, TheUserCanOverruleTheDialect)
{
    setImage(
        "void main() {\n#ifdef GL_ES\ngl_FragColor = vec4(1);\n#else\ngl_FragColor = vec4(0.2);\n#endif\n}");
    EXPECT_TRUE(near(at(0), dvec3(51)));
    scene.dialect = Dialect::WebGl1;
    EXPECT_TRUE(near(at(0), dvec3(255)));
}

TEST_F(Sketches, ErrorsAreAtTheUsersLinesAndInTheirWords)
{
    scene.sketch.common = folder.write("common.glsl", "\nfloat f() { return nothing; }");
    setImage(drawing("o = vec4(f());"));
    EXPECT_NE(listed(diagnose(scene)).find("common.glsl:2:20: error"), std::string::npos);
    scene.sketch.common.clear();

    setImage("\n\nvoid mainImage(out vec4 o) { o = vec4(iTime); }");
    EXPECT_NE(listed(diagnose(scene)).find("image.glsl:3:6: error"), std::string::npos);
    setImage("void main()\n{\n    gl_LightSource[0].diffuse = gl_Color;\n}");
    const std::string found = listed(diagnose(scene));
    EXPECT_NE(found.find("image.glsl:3:"), std::string::npos);
    EXPECT_NE(found.find("'gl_LightSource'"), std::string::npos) << found;
}

TEST_F(Sketches, VariablesStartAtZeroAsInWebGl)
{
    setImage(drawing("for (float i, sum; i++ < 4.0;) o += (sum += 0.02);"));
    EXPECT_TRUE(near(at(0), dvec3(255 * 0.02 * (1 + 2 + 3 + 4))));
}

TEST_F(Sketches, TheMouseFollowsShadertoysRules)
{
    setImage(drawing("o = (100.0 + iMouse.xzww) / 255.0;"));
    EXPECT_TRUE(near(at(0), {100, 100, 100}));
    Mouse mouse{.pressedAt = glm::vec2(0.25F, 0.5F), .draggedTo = {0.75F, 0}, .isDown = true, .isNew = true};
    EXPECT_TRUE(near(at(0, mouse), {130, 110, 110}));
    mouse.isNew = false;
    EXPECT_TRUE(near(at(0, mouse), {130, 110, 90}));
    mouse.isDown = false;
    EXPECT_TRUE(near(at(0, mouse), {130, 90, 90}));
}

TEST_F(Sketches, ChannelsTakePicturesAndTheEnvironment)
{
    QImage picture(8, 4, QImage::Format_RGB32);
    picture.fill(qRgb(60, 0, 0));
    ASSERT_TRUE(picture.save(folder.path("a.png")));
    scene.textures["iChannel1"].source = folder.path("a.png");
    scene.environment.source = "white";
    setImage(drawing("o = vec4(texture(iChannel1, p).r, iChannelResolution[1].x / 255.0, texture(iChannel0, "
                     "vec3(1)).b, 1);"));
    EXPECT_TRUE(near(at(0), {60, 8, 255}));
}

TEST_F(Sketches, BuffersStepSixtyTimesASecondInOrderAndKeepFloats)
{
    // A counts frames in alpha, far below what the loop guard's verdict would leave of it. B sees A's present
    // frame, and C's last.
    scene.sketch.common = folder.write("common.glsl", "#define READ(c) texelFetch(c, ivec2(p), 0)\n");
    setBuffer(
        0,
        drawing(
            "o = READ(iChannel0); for (int i = 0; i < int(iResolution.y); ++i) o.a -= 5000.0; o.r += 1e-6;"));
    setBuffer(1, drawing("o = vec4(READ(iChannel0).a / -1e5, READ(iChannel1).r, READ(iChannel0).r * 1e6, 0);"));
    setBuffer(2, drawing("o = vec4(iFrame);"));
    setImage(drawing("o = READ(iChannel0) / 255.0;"));
    connect("bufferA.iChannel0", "bufferA");
    connect("bufferB.iChannel0", "bufferA");
    connect("bufferB.iChannel1", "bufferC");
    connect("iChannel0", "bufferB");
    EXPECT_TRUE(near(at(0), {1, 0, 1}, 0));
    EXPECT_TRUE(near(at(1.5), {91, 89, 91}, 0));

    Diagnostics diagnostics;
    renderer.render(renderer.build({scene}), {scene}, {{8, 8}, 601}, diagnostics);
    EXPECT_NE(listed(diagnostics).find("limit of 600 seconds"), std::string::npos);
    setBuffer(2, drawing("o = vec4(0);\nwhile (o.x < 1.0) o.x *= iTime;"));
    EXPECT_NE(listed(diagnose(scene)).find("bufferC.glsl:4:1: error: this loop does not end"),
              std::string::npos);
}

TEST_F(Sketches, DrawingAFrameAgainDoesNotAdvanceItsBuffers)
{
    setBuffer(0,
              "uniform float step = 1.0;\n" +
                  drawing("o = texelFetch(iChannel0, ivec2(p), 0) + step + (iMouse.w > 0.0 ? 100.0 : 0.0);"));
    setImage(drawing("o = texelFetch(iChannel0, ivec2(p), 0);"));
    connect("bufferA.iChannel0", "bufferA");
    connect("iChannel0", "bufferA");
    const Build build = renderer.build({scene});
    Canvas canvas;
    Pace pace;
    TargetHistory history;
    Mouse mouse;
    const auto count = [&](double time, int coarseness) {
        renderer.draw({build,
                       {scene},
                       {.size = {16, 16}, .time = time, .coarseness = coarseness, .mouse = mouse},
                       {},
                       pace,
                       history},
                      canvas);
        return *reinterpret_cast<const float*>(renderer.readLinear().constBits());
    };
    EXPECT_EQ(count(0.5, 8), 31);
    EXPECT_EQ(count(0.5, 1), 31);
    scene.uniforms["step"] = {{10}};
    EXPECT_EQ(count(0.5, 1), 30 + 10);
    EXPECT_EQ(count(31 / 60.0, 1), 30 + 10 + 10);
    EXPECT_EQ(count(0, 1), 10);

    mouse = {.pressedAt = glm::vec2(0.5F), .presses = 1, .isDown = true, .isNew = true};
    EXPECT_EQ(count(0, 1), 110);
    EXPECT_EQ(count(1 / 60.0, 1), 120) << "A click counts in one frame.";
}

TEST_F(Sketches, SandboxAndGlslViewerHaveFeedbackOfTheirOwn)
{
    setImage(
        "precision mediump float; uniform vec2 resolution; uniform sampler2D backbuffer;\n"
        "void main() { gl_FragColor = texture2D(backbuffer, gl_FragCoord.xy / resolution) + 2.0 / 255.0; }");
    EXPECT_TRUE(near(at(0.5), dvec3(62), 0));
    setImage("uniform vec2 u_resolution; uniform sampler2D u_buffer1;\n"
             "void main() { vec4 c = texture2D(u_buffer1, gl_FragCoord.xy / u_resolution);\n"
             "#ifdef BUFFER_1\ngl_FragColor = c + 1.0;\n#else\ngl_FragColor = c / 255.0;\n#endif\n}");
    EXPECT_TRUE(near(at(0.5), dvec3(31), 0));
}

TEST_F(Sketches, ThePresetsMakeTheirPoints)
{
    // The ring's shadow falls on the floor to its left, away from the sun, and leaves when the sun turns.
    scene = readPreset("ray-marching");
    const auto leftOfRing = [&] { return levelsAt(render(scene), {34, 74}).r; };
    const double shaded = leftOfRing();
    scene.lights[0].direction.x *= -1;
    EXPECT_GT(leftOfRing(), shaded + 40);

    // Waves reach water that was still at first.
    scene = readPreset("ripples");
    const auto corner = [&](double time) { return render(scene, {size, time}).copy(140, 100, 20, 20); };
    EXPECT_LT(meanDifference(corner(0), corner(0.05)), 0.1);
    EXPECT_GT(meanDifference(corner(0), corner(1.9)), 0.5);
}

} // namespace
} // namespace lambent::test
