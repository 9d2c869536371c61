#include "base/Paths.h"
#include "linking/ProgramSource.h"
#include "programs/ScenePrograms.h"
#include "scene/Presets.h"
#include "support/Folder.h"
#include "syntax/Preprocessor.h"
#include "syntax/StageInterface.h"

#include <gtest/gtest.h>

namespace lambent::glsl {
namespace {

Unit parsed(const QString& text)
{
    return parse(preprocess("/a", oneSource("/a", text)));
}

Controls controlsOf(const QString& text)
{
    Scene scene;
    scene.shaders = shaderPair({}, "/a");
    return analyze(recipeOf(scene), scene, oneSource("/a", text)).program.controls;
}

const Symbol& symbolNamed(const Unit& unit, const QString& name)
{
    return unit.symbols.at(
        static_cast<size_t>(std::ranges::find(unit.symbols, name, &Symbol::name) - unit.symbols.begin()));
}

TEST(Parser, WorksOutTheTypesOfExpressions)
{
    const QString head =
        "struct S { mat3x2 m[2]; ivec4 i; }; uniform S s; uniform sampler2D t; in B { vec3 n; } b[];\n"
        "float f(int); vec2 f(vec3 v) { return v.xy; }\nconst int N = 2 * 2; float a[N + 1];\nvoid main() { "
        "bool result = ";
    for (const auto& [expression, type] : {std::pair("s.m[1] * b[0].n", "vec2"),
                                           {"s.i.xz * 0.5", "vec2"},
                                           {"s.i.xy * s.m[0]", "vec3"},
                                           {"f(1)", "float"},
                                           {"f(vec3(1))", "vec2"},
                                           {"a", "float[5]"},
                                           {"a.length() << 1", "int"},
                                           {"1u < 2u ? gl_FragCoord : vec4(0)", "vec4"},
                                           {"mix(b[0].n, b[1].n, 0.5)", "vec3"},
                                           {"texture(t, vec2(0)).a", "float"},
                                           {"transpose(s.m[0])", "mat2x3"},
                                           {"-dot(b[0].n, b[0].n) == 1e3", "bool"},
                                           {"int[](1, 2, 3)", "int[3]"}}) {
        const Unit unit = parsed(head + expression + "; }");
        EXPECT_TRUE(unit.stumbles.empty()) << expression;
        EXPECT_EQ(toString(unit.node(symbolNamed(unit, "result").value).type), type) << expression;
    }
}

TEST(Parser, ResolvesNamesByScope)
{
    const Unit unit =
        parsed("float x;\nvoid main() {\nfor (int x = 0; ; )\nx++;\n{ vec2 x =\nvec2(x); }\nx = 1.0; }");
    std::vector<std::pair<int, int>> useAndDeclaration;
    for (const Node& node : unit.nodes)
        if (node.kind == NodeKind::Name)
            useAndDeclaration.emplace_back(unit.token(node.token).line,
                                           unit.token(unit.symbol(node.symbol).token).line);
    EXPECT_EQ(useAndDeclaration, (std::vector<std::pair<int, int>>{{4, 3}, {6, 1}, {7, 1}}));
}

TEST(Parser, GoesOnAfterHalfTypedCode)
{
    const Unit unit = parsed("uniform float a\nuniform vec3 b;\nvoid f() {\nfloat c = a *\nvec2 d = vec2(;\nif "
                             "(\nint e;\n}\n) ]\nuniform int g;\nvoid main() {");
    EXPECT_FALSE(unit.stumbles.empty());
    for (const auto& [name, global] : {std::pair("a", true),
                                       {"b", true},
                                       {"c", false},
                                       {"d", false},
                                       {"e", false},
                                       {"g", true},
                                       {"main", true}})
        EXPECT_EQ(symbolNamed(unit, name).global, global) << name;
}

TEST(Parser, KeepsWhatWasWholeInEveryBeginningOfAShader)
{
    const QString text = readSource({}, standardFragmentShader);
    for (qsizetype length = text.indexOf("uniform bool"); length < text.size(); length += 7)
        EXPECT_TRUE(std::ranges::count(controlsOf(text.left(length)), QString("highlight"), &Control::name))
            << length;
}

TEST(Parser, BoundsTheHeightOfItsTrees)
{
    for (const QString& body : {"x = 1" + QString("+1").repeated(50000), QString("- ").repeated(50000),
                                QString("if (x) x; else ").repeated(20000)}) {
        const Unit unit = parsed("void main() { " + body + "; }");
        EXPECT_LE(std::ranges::max(unit.nodes, {}, &Node::height).height, 1024);
        EXPECT_FALSE(unit.stumbles.empty());
    }
}

TEST(Controls, ComeFromDeclarationsAndTheirComments)
{
    const Controls controls = controlsOf(R"(#include <lambent/scene.glsl>
        const float HALF = 1.0 / 2.0;
        uniform float reach = -3 * HALF;  // @range -2 10  How far
        uniform vec3 rim = vec3(HALF, vec2(1));  // @color
        uniform int mode;  // @choice Inverse square | Linear
        uniform mat2 turn;
        uniform Block { float inside; };
        uniform float gains[2] = float[2](4, 5);)");
    ASSERT_EQ(controls.size(), 7U);
    EXPECT_EQ(controls[0].initial, std::vector{-1.5});
    EXPECT_EQ(controls[0].range, std::pair(-2.0, 10.0));
    EXPECT_EQ(controls[0].help, "How far");
    EXPECT_EQ(controls[1].initial, (std::vector{0.5, 1.0, 1.0}));
    EXPECT_TRUE(controls[1].color);
    EXPECT_EQ(controls[2].choices, (QStringList{"Inverse square", "Linear"}));
    EXPECT_EQ(controls[3].initial, (std::vector<double>{1, 0, 0, 1}));
    EXPECT_EQ(controls[4].name, "inside");
    EXPECT_EQ(controls[6].name, "gains[1]");
    EXPECT_EQ(controls[6].initial, std::vector{5.0});
}

TEST(Reads, AreWhatMainCanReach)
{
    const Unit unit = parsed(
        R"(struct L { float a; float b; }; uniform L l[2]; uniform float never, one, two, other; uniform int mode;
        float unused() { return never + l[0].b; }
        float pick(L copy) { switch (mode) { case 1: return one; case 2: return two; default: break; } return other * copy.a; }
        void main() { gl_FragDepth = pick(l[1]); })");
    EXPECT_EQ(findReads(unit).uniforms, (QSet<QString>{"l", "l.a", "one", "two", "other", "mode"}));
    EXPECT_FALSE(findReads(unit, {{"mode", {{2}}}}).has("one"));
    EXPECT_TRUE(findReads(unit, {{"mode", {{2}}}}).has("two"));
}

TEST(Reads, FollowAPresetsDropdown)
{
    const auto reads = [](const QString& id, const QString& uniform) {
        const Scene scene = readPreset(id);
        return analyze(recipeOf(scene), scene, {}).program.readsWith(scene.uniforms).has(uniform);
    };
    EXPECT_TRUE(reads("attenuation-linear", "halfDistance"));
    EXPECT_FALSE(reads("attenuation-linear", "lights.radius"));
    EXPECT_TRUE(reads("attenuation-cutoff", "lights.radius"));
    EXPECT_FALSE(reads("lambert", "material.ambient"));
    EXPECT_FALSE(reads("phong", "material.roughness"));
    EXPECT_TRUE(reads("gaussian", "material.roughness"));
}

TEST(Stages, AreToldBySuffixOrContent)
{
    const test::Folder folder;
    EXPECT_EQ(stageOfFile(folder.write("a.VS", "")), Stage::Vertex);
    EXPECT_EQ(stageOfFile(folder.write("a.glsl", "void main() { gl_Position = vec4(0); }")), Stage::Vertex);
    EXPECT_EQ(stageOfFile(folder.write("b.glsl", "void main() { gl_Position = vec4(0); EmitVertex(); }")),
              Stage::Geometry);
    EXPECT_EQ(stageOfFile(folder.write("a.txt", "// not gl_Position\nvoid main() {}")), Stage::Fragment);
}

} // namespace
} // namespace lambent::glsl
