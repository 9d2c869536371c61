#include "support/Rendering.h"
#include "syntax/StageInterface.h"

#include <random>

namespace lambent::test {
namespace {

/// Each text marks the line that is to be blamed with `// here`.
class Loops : public Rendering {
protected:
    Scene covering(const QByteArray& text, const QByteArray& head = "#version 330 core\nout vec4 c;\n")
    {
        Scene scene;
        scene.shaders[Stage::Fragment] = folder.write("main.frag", head + text);
        return scene;
    }

    Diagnostics draw(const Scene& scene, bool antialiased = false)
    {
        Diagnostics found;
        const QImage image = renderer.render(renderer.build({scene}), {scene}, {size, 0, antialiased}, found);
        EXPECT_EQ(image.isNull(), hasErrors(found));
        std::erase_if(found, [](const Diagnostic& one) { return one.severity != Severity::Error; });
        return found;
    }

    testing::AssertionResult isBlamed(const Scene& scene, const QString& file = "main.frag",
                                      bool antialiased = false)
    {
        const QByteArray text = folder.read(file);
        const auto line = text.left(text.indexOf("// here")).count('\n') + 1;
        const Diagnostics found = draw(scene, antialiased);
        if (found.size() == 1 && found[0].code == "endless-loop" && found[0].location.line == line &&
            found[0].location.file == folder.path(file))
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << listed(found) << "for\n" << text.toStdString();
    }

    bool isGuarded(const Scene& scene, Stage stage = Stage::Fragment)
    {
        return renderer.build({scene}).report.source->stages[stage]->isGuarded();
    }
};

TEST_F(Loops, OfEveryFormAreStoppedAtTheirLine)
{
    for (const QByteArray& loop :
         {"for (float i = 0.0; i < 1.0; i + 0.01) s += sin(s);", "for (;;) { s += sin(s); }",
          "while (s > -2.0) s = sin(s);", "do s = sin(s); while (s > -2.0);", "while (true);",
          "for(;;)for(int i=0;i<2;i++)s=sin(s);", "do{s=sin(s);}while(s>-2.);",
          "for (int i = 0; i < 8; ++i) { s += sin(s); --i; }", "for (uint i = 4u; i >= 0u; --i) s += sin(s);",
          "while (s > -2.0) { s = sin(s); continue; }", "FOREVER s += sin(s);", "REPEAT(s += sin(s))",
          "if (s > 0.0) while (s > -2.0) s = sin(s); else s = 0.0;",
          "while (s > -2.0) switch (int(s)) { default: s = sin(s); break; }",
          "if (gl_FragCoord.xy == vec2(77.5, 41.5)) while (s > -2.0) s = sin(s);"})
        EXPECT_TRUE(isBlamed(covering("#define FOREVER for (;;)\n#define REPEAT(x) while (true) { x; }\n"
                                      "void main() {\nfloat s = gl_FragCoord.x;\n" +
                                      loop + " // here\nc = vec4(s);\n}")));
}

TEST_F(Loops, BlameFallsOnTheEndlessOneAmongHonestOnes)
{
    const QByteArray head = "uniform int n = 20;\nvoid main() {\nfloat s = gl_FragCoord.x;\n";
    const QByteArray honest = "for (int i = 0; i < n; ++i)\n";
    const QByteArray endless = "while (s > -2.0) // here\n";
    const QByteArray body = "s = sin(s);\n";
    for (const QByteArray& loops : std::initializer_list<QByteArray>{
             honest + endless + body, endless + honest + body, honest + body + endless + body + honest + body})
        EXPECT_TRUE(isBlamed(covering(head + loops + "c = vec4(s); }")));

    folder.write("deps/spin.glsl", "float spin(float s) {\n" + endless + body + "return s; }");
    EXPECT_TRUE(
        isBlamed(covering("#include \"deps/spin.glsl\"\n" + head + honest + "s = spin(s); c = vec4(s); }"),
                 "deps/spin.glsl"));
}

TEST_F(Loops, AreStoppedInTheInitializerOfAGlobal)
{
    EXPECT_TRUE(
        isBlamed(covering("float spin() {\nfloat s = gl_FragCoord.x;\nwhile (s > -2.0) s = sin(s); // here\n"
                          "return s; }\nfloat level = spin();\nvoid main() { c = vec4(level); }")));
}

TEST_F(Loops, CutShortAreFoundHoweverMainEnds)
{
    const QByteArray loop = "void main() {\nfloat s = gl_FragCoord.x;\nwhile (s > -2.0) s = sin(s); // here\n";
    for (const QByteArray& end : {"discard;", "if (s < 2.0) return; c = vec4(s);", "c = vec4(s, s, s, 0.0);",
                                  "c = vec4(s); gl_FragDepth = 2.0;"})
        EXPECT_TRUE(isBlamed(covering(loop + end + "}")));

    const auto dialects = std::to_array<std::pair<QByteArray, QByteArray>>(
        {{"#version 330 core\nout vec3 c;\n", "c = vec3(s);"},
         {"#version 330 core\nlayout(location = 1) out vec4 d; layout(location = 0) out vec4 c;\n",
          "c = d = vec4(s);"},
         {"#version 150\nout vec4 c[1];\n", "c[0] = vec4(s);"},
         {"#version 300 es\nprecision mediump float;\nout vec4 c;\n", "c = vec4(s);"},
         {"#version 100\nprecision mediump float;\n", "gl_FragColor = vec4(s);"},
         {"#version 120\n", "gl_FragData[0] = vec4(s);"}});
    folder.write("main.vert", {});
    for (const auto& [head, end] : dialects) {
        Scene scene = covering(loop + end + "}", head);
        scene.shaders[Stage::Vertex] = folder.write(
            "main.vert", head.left(head.indexOf('\n') + 1) + (end.startsWith("gl_") ? "attribute" : "in") +
                             " vec3 position;\nvoid main() { gl_Position = vec4(0.5 * position, 1.0); }");
        EXPECT_TRUE(isBlamed(scene));
    }
}

TEST_F(Loops, AreStoppedInEveryStage)
{
    Scene honest = awkwardScene("phong");
    honest.model.shape.detail = 12;
    honest.floor = true;
    for (const auto& [stage, before] : {std::pair{Stage::TessControl, Stage::Vertex},
                                        {Stage::TessEvaluation, Stage::TessControl},
                                        {Stage::Geometry, Stage::TessEvaluation}}) {
        const auto source = renderer.build({honest}).report.source;
        honest.shaders[stage] = folder.write(
            infoOf(stage).suffix, glsl::passThroughStage(stage, source->stages[before]->unit, before).toUtf8());
    }
    const QImage expected = render(honest);

    for (const Stage stage : {Stage::Vertex, Stage::TessControl, Stage::TessEvaluation, Stage::Geometry}) {
        QFile original(honest.shaders[stage]);
        ASSERT_TRUE(original.open(QIODevice::ReadOnly));
        QByteArray text = original.readAll();
        text.insert(text.indexOf('{', text.indexOf("void main")) + 1,
                    "\nfor (int i = 0; i < 300; i += stride) {} // here\n");
        text.insert(text.indexOf("void main"), "uniform int stride = 1;\n");
        Scene scene = honest;
        scene.shaders[stage] = folder.write("looping", text);
        ASSERT_TRUE(isGuarded(scene, stage));
        EXPECT_EQ(render(scene), expected) << text.toStdString();
        scene.uniforms["stride"] = {{0}};
        EXPECT_TRUE(isBlamed(scene, "looping"));
    }
}

TEST_F(Loops, AreStoppedWithShadowsSamplesAndGuides)
{
    Scene scene = sceneWith("#include <lambent/lights.glsl>\nfloat spin(float s) {\n"
                            "while (s > -2.0) s = sin(s); // here\nif (s > 0.5) discard; return s; }",
                            "vec3(spin(worldPosition.x))");
    EXPECT_TRUE(isBlamed(scene, "test.frag", true));
    scene.display.wireframe = true;
    EXPECT_TRUE(isBlamed(scene, "test.frag", true));

    scene = readPreset("shadows");
    QFile original(scene.shaders[Stage::Fragment]);
    ASSERT_TRUE(original.open(QIODevice::ReadOnly));
    QByteArray text = original.readAll();
    text.insert(text.indexOf('{', text.indexOf("void main")) + 1,
                "\nfloat s = worldPosition.x;\nwhile (s > -2.0) s = sin(s); // here\nif (s > 0.5) discard;\n");
    scene.shaders[Stage::Fragment] = folder.write("main.frag", text);
    EXPECT_TRUE(isBlamed(scene));
}

TEST_F(Loops, TheBudgetIsExactAndCanBeRaisedAsFarAsTheDriverGoes)
{
    Scene scene =
        covering("uniform int n;\nvoid main() {\nfloat s = 0.0;\n"
                 "for (int i = 0; i < n; ++i) s += float(i % 5); // here\nc = vec4(0.2 * s / float(n)); }");
    const auto level = [&] { return levelsAt(render(scene, {{8, 8}, 0, false}), {4, 4}); };
    scene.loopBudget = 5000;
    scene.uniforms["n"] = {{5000}};
    EXPECT_TRUE(near(level(), dvec3(102))); // The mean of 0 to 4, over 5.
    scene.uniforms["n"] = {{5001}};
    EXPECT_TRUE(isBlamed(scene));
    EXPECT_NE(listed(diagnose(scene)).find("budget of 5,000 iterations"), std::string::npos);
    scene.loopBudget = 5001;
    EXPECT_TRUE(near(level(), dvec3(102)));

    // A driver either makes this many iterations, or is caught stopping early.
    scene.loopBudget = maxLoopBudget;
    scene.uniforms["n"] = {{100'000}};
    if (const Diagnostics found = diagnose(scene); found.empty())
        EXPECT_TRUE(near(level(), dvec3(102)));
    else
        EXPECT_NE(listed(found).find(":6:1: error: this loop does not end before this driver's limit"),
                  std::string::npos);
}

TEST_F(Loops, ARayMarcherWithShadowStepsIsAsUnguarded)
{
    const QByteArray marcher = R"(
        uniform vec2 resolution;
        float field(vec3 p) { return min(length(p) - 1.0, p.y + 1.0); }
        void main() {
            vec3 from = vec3(0, 0, 4), ray = normalize(vec3((2.0 * gl_FragCoord.xy - resolution) / resolution.y, -2));
            float t = 0.0, light = 0.0;
            for (int i = 0; i < STEPS; ++i) {
                vec3 p = from + t * ray;
                float open = 1.0, u = 0.1;
                for (int j = 0; j < STEPS; ++j) {
                    float d = field(p + u * vec3(0.6, 0.8, 0));
                    open = min(open, 8.0 * d / u);
                    u += clamp(d, 0.02, 0.2);
                }
                light += max(open, 0.0) / float(STEPS);
                if (field(p) < 1e-3) break;
                t += min(field(p), 0.3);
            }
            c = vec4(light, 0.1 * t, 0, 1);
        })";
    // Thirty iterations of thirty need no guard, as long as the text tells that there are no more.
    const Scene plain = covering("const int STEPS = 30;" + marcher);
    ASSERT_FALSE(isGuarded(plain));
    const QImage expected = render(plain);
    const Scene guarded = covering("uniform int STEPS = 30;" + marcher);
    ASSERT_TRUE(isGuarded(guarded));
    EXPECT_EQ(render(guarded), expected);
}

/// A random statement on `uint h`, and what it does.
struct Statement {
    enum class Flow { On, Continue, Break, Return };

    QByteArray text;
    std::function<Flow(uint&)> run;
};

Statement randomStatement(std::mt19937& random, int depth, bool inLoop)
{
    using enum Statement::Flow;
    const auto number = static_cast<uint>(random() % 5 + 2);
    const QByteArray n = QByteArray::number(number) + 'u';
    const auto kind = random() % (depth == 0 ? 2 : 8);
    if (kind == 0 || (kind == 1 && !inLoop))
        return {"h = h * 31u + " + n + ';', [number](uint& h) { return h = h * 31 + number, On; }};
    if (kind == 1) {
        const auto flow = std::array{Continue, Break, Continue, Break, Return}[random() % 5];
        return {"if (h % " + n + " == 0u) " +
                    (flow == Continue ? "continue;"
                     : flow == Break  ? "break;"
                                      : "{ show(); return; }") +
                    " else ++h;",
                [=](uint& h) { return h % number == 0 ? flow : (++h, On); }};
    }
    const Statement a = randomStatement(random, depth - 1, inLoop || kind > 4);
    if (kind <= 4) {
        const Statement b = randomStatement(random, depth - 1, inLoop);
        if (kind == 2)
            return {"if (h % 2u == 0u) " + a.text + " else " + b.text,
                    [=](uint& h) { return (h % 2 == 0 ? a : b).run(h); }};
        return {'{' + a.text + b.text + '}', [=](uint& h) {
                    const auto flow = a.run(h);
                    return flow == On ? b.run(h) : flow;
                }};
    }
    const QByteArray i = "i" + QByteArray::number(depth);
    const QByteArray goesOn = "++" + i + " < " + n + " + zero";
    return {kind == 5   ? "for (uint " + i + " = zero; " + i + " < " + n + "; ++" + i + ") " + a.text
            : kind == 6 ? "{ uint " + i + " = ~0u; while (" + goesOn + ") " + a.text + '}'
                        : "{ uint " + i + " = 0u; do " + a.text + " while (" + goesOn + "); }",
            [=](uint& h) {
                for (uint iteration = 0; iteration < number; ++iteration)
                    if (const auto flow = a.run(h); flow == Break || flow == Return)
                        return flow == Break ? On : Return;
                return On;
            }};
}

TEST_F(Loops, RandomOnesThatEndComputeWhatTheySay)
{
    for (uint seed = 0; seed < 40; ++seed) {
        std::mt19937 random(seed);
        Statement statement = randomStatement(random, 5, false);
        if (seed % 2 == 0)
            statement.text.replace(") ", ")").replace("; ", ";").replace(" {", "{");
        const QImage image = render(covering("uniform uint zero = 0u; uint h;\nvoid show() { c = vec4(uvec4(h, "
                                             "h >> 8, h >> 16, 0) & 255u) / "
                                             "255.0; }\nvoid main() { h = uint(gl_FragCoord.x);\n" +
                                             statement.text + "\nshow(); }"),
                                    {{16, 1}, 0, false});
        for (int x = 0; x < image.width(); ++x) {
            auto h = static_cast<uint>(x);
            statement.run(h);
            ASSERT_TRUE(near(levelsAt(image, {x, 0}), dvec3(h % 256, (h >> 8) % 256, (h >> 16) % 256), 0))
                << statement.text.toStdString();
        }
    }
}

TEST_F(Loops, OnlyThoseThatPlainlyEndSoonGoUnguarded)
{
    const auto iterations = [&](const QByteArray& body) {
        const Scene scene =
            covering("\n#include <lambent/scene.glsl>\nuniform int n; const int four = 4; int g;\n"
                     "void change(inout int i) { i = 0; }\n"
                     "void thrice() { for (int i = 1; i <= 3; ++i) c += 1.0; }\n"
                     "void main() { c = vec4(0); " +
                     body + " }");
        return renderer.build({scene}).report.source->stages[Stage::Fragment]->workload.iterations;
    };
    EXPECT_EQ(iterations(""), 0);
    EXPECT_EQ(iterations("for (int i = four; i >= 1; i--) thrice();"), 4 + 4 * 3);
    EXPECT_EQ(iterations("for (int i = 1; i <= lightCount && n > 0; ++i) {}"), maxLights);
    for (const char* body : {"for (int i = 0; i < n; ++i) {}", "for (int i = 0; i < 4; --i) {}",
                             "for (int i = 0; i != 5; i += 2) {}", "for (int i = 0; i < 4; ++i) change(i);",
                             "for (g = 0; g < 4; ++g) {}", "for (int i = 0; i < 4 || n > 0; ++i) {}",
                             "for (float x = 1e8; x < 1e8 + 16.0; x += 1.0) {}"})
        EXPECT_TRUE(std::isinf(iterations(body))) << body;
}

} // namespace
} // namespace lambent::test
