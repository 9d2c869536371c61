#include "support/Rendering.h"

namespace lambent::test {
namespace {

constexpr auto sound = R"(#version 330 core
#include <lambent/lights.glsl>
in vec3 worldNormal;
in vec3 worldPosition;
out vec4 fragColor;
uniform float gain = 1.0;
struct Hit { vec3 color; float t; };
float shade(vec3 n, vec3 l)
{
    return max(dot(n, l), 0.0);
}
void main()
{
    vec3 normal = normalize(worldNormal);
    vec3 color = vec3(0.0);
    for (int i = 0; i < lightCount; ++i) {
        vec3 L = toLight(lights[i], worldPosition);
        color += lights[i].color * shade(normal, L);
    }
    if (gain > 0.5) {
        color *= gain;
    }
    fragColor = vec4(color, 1.0);
}
)";

struct Case {
    const char* right;
    const char* wrong;
    int line;
    const char* says;
    bool hasFix = false;
};

class Slips : public Rendering {
protected:
    Diagnostics diagnoseText(const QString& text)
    {
        Scene scene = starterScene();
        scene.shaders[Stage::Fragment] = folder.write("slip.frag", text.toUtf8());
        return diagnose(scene);
    }

    /// With a given driver's log, in which %1 is the slip's line and %2 the next.
    Diagnostics explained(const char* right, const char* wrong, const QString& log)
    {
        Scene scene = starterScene();
        scene.shaders[Stage::Fragment] = folder.write("slip.frag", QByteArray(sound).replace(right, wrong));
        const auto source = renderer.build({scene}).report.source;
        const glsl::DriverText text = source->stages[Stage::Fragment]->textFor(glsl::Purpose::AsWritten);
        const qsizetype line = 1 + text.text().left(text.text().indexOf(wrong)).count('\n');
        return source->explainCompile(log.arg(line).replace("%2", QString::number(line + 1)), true,
                                      Stage::Fragment, text);
    }

    /// On that line; and its fix gives a shader that compiles.
    void expectOneMessage(const Case& slip)
    {
        const auto& [right, wrong, line, says, hasFix] = slip;
        SCOPED_TRACE(wrong);
        QString text = sound;
        text.replace(text.indexOf(right), QString(right).size(), wrong);
        const Diagnostics found = diagnoseText(text);
        ASSERT_EQ(found.size(), 1) << listed(found);
        const Diagnostic& one = found.front();
        EXPECT_EQ(one.location.line, line) << listed(found);
        EXPECT_TRUE(one.text.contains(says)) << listed(found);
        EXPECT_FALSE(one.driverText.isEmpty());
        ASSERT_EQ(one.fix.has_value(), hasFix);
        if (!hasFix)
            return;
        QStringList lines = text.split('\n');
        EXPECT_EQ(lines[line - 1].mid(one.location.column - 1, one.location.length), one.fix->original);
        lines[line - 1].replace(one.location.column - 1, one.location.length, one.fix->replacement);
        EXPECT_EQ(listed(diagnoseText(lines.join('\n'))), "");
    }

    void expectOneMessage(std::initializer_list<Case> cases)
    {
        for (const Case& slip : cases)
            expectOneMessage(slip);
    }
};

TEST_F(Slips, OfForm)
{
    expectOneMessage(
        {{"(worldNormal);", "(worldNormal)\n\n// why\n", 14, "a semicolon is missing at the end", true},
         {"in vec3 worldPosition;", "in vec3 worldPosition", 4, "semicolon", true},
         {"t; };", "t; }", 7, "a semicolon is missing after this }", true},
         {"gain;\n    }", "gain;", 20, "this { is never closed"},
         {"0.0);\n}", "0.0);", 9, "this { is never closed"},
         {"0.5) {", "0.5)", 22, "this } closes nothing"},
         {"main()\n{", "main()", 12, "a { is missing"},
         {"dot(n, l), 0.0)", "dot(n, l, 0.0)", 10, "this ( is never closed"},
         {"dot(n, l), 0.0)", "dot(n, l) 0.0)", 10, "a comma"},
         {"vec3 L =", "vec3 flat =", 17, "keeps the word 'flat'"},
         {"uniform", "unifrom", 6, "Did you mean 'uniform'?", true},
         {"return", "retrun", 10, "Did you mean 'return'?", true},
         {"*= gain", "*= 2gain", 21, "neither a number nor a name"},
         {"*= gain", "*=", 21, "a value is missing"},
         {"uniform float gain = 1.0;", "#define gain 1.0;", 6, "a #define has no semicolon", true},
         {"uniform float gain = 1.0;", "#define gain = 1.0", 6, "a #define has no =", true},
         {"0; i < lightCount;", "0, i < lightCount,", 16, "three parts"},
         {"if (gain", "If (gain", 20, "Did you mean 'if'?", true},
         {"float gain = 1.0", "gain", 6, "needs a type and a name"},
         {"gain = 1.0", "gain = 1,0", 6, "with a point"},
         {"n, vec3 l)", "n, l)", 8, "a type is missing"}});
}

TEST_F(Slips, OfNames)
{
    expectOneMessage(
        {{"(normal, L)", "(nromal, L)", 18, "'nromal' is not declared. Did you mean 'normal'?", true},
         {"normalize(", "normalise(", 14, "Did you mean 'normalize'?", true},
         {"vec3 normal", "vce3 normal", 14, "no type 'vce3'. Did you mean 'vec3'?", true},
         {"vec3 normal", "float3 normal", 14, "Did you mean 'vec3'?", true},
         {"*= gain", "= lerp(color, normal, gain)", 21, "Did you mean 'mix'?", true},
         {"fragColor =", "FragColor =", 23, "Did you mean 'fragColor'?", true},
         {"*= gain", "*= texCoord.x", 21, "in vec2 texCoord;"},
         {"].color", "].colour", 18, "Light has no member 'colour'", true},
         {"*= gain", "= color.xyw", 21, "a vec3 has no '.xyw'"},
         {"vec4(color,", "vec4(L,", 23, "declared on line 17 inside a block"},
         {"lights.glsl", "scene.glsl", 17, "#include <lambent/lights.glsl>"},
         {"*= gain", "*= gl_Position.x", 21, "belongs to another stage"},
         {"vec3 color = vec3", "vec3 normal, color = vec3", 15, "'normal' is declared already"},
         // Four lines are spoiled by this one.
         {"vec3 color = vec3", "color = vec3", 15, "vec3 color"}});
}

TEST_F(Slips, OfTypes)
{
    expectOneMessage({{"vec4(color, 1.0)", "color", 23,
                       "'fragColor' is a vec4, but this value is a vec3. Try vec4(color, 1.0)", true},
                      {"= vec3(0.0)", "= vec4(0.0) * gain", 15, "Try (vec4(0.0) * gain).xyz", true},
                      {"= vec3(0.0)", "= (0.0, 1.0, 0.0)", 15, "Try vec3(0.0, 1.0, 0.0)", true},
                      {"vec4(color, 1.0)", "vec4(color)", 23, "made of 4 numbers, but these are 3"},
                      {"max(dot(n, l), 0.0)", "n * l", 10, "write dot(a, b)"},
                      {"max(dot(n, l), 0.0)", "n", 10, "shade() returns a float", true},
                      {"return max", "max", 8, "has no return"},
                      {"gain > 0.5", "0.2 < gain < 0.5", 20, "cannot be chained"},
                      {"(normal, L)", "(normal)", 18, "shade() takes (vec3, vec3), but is given (vec3)"},
                      {"dot(n, l)", "dot(n, l.xy)", 10, "is given (vec3, vec2)"},
                      {"*= gain", "= viewMatrix * color", 21, "a mat4 and a vec3"},
                      {"*= gain", "*= gain % 2.0", 21, "mod(a, b)"},
                      {"color *= gain", "gain *= 2.0", 21, "is a uniform"},
                      {"gain > 0.5", "gain = 0.5", 20, "write ==", true}});
}

TEST_F(Slips, TwoAreTwoMessages)
{
    const Diagnostics found =
        diagnoseText(QString(sound).replace("normalize", "normalise").replace("vec4(color, 1.0)", "color"));
    ASSERT_EQ(found.size(), 2) << listed(found);
    EXPECT_EQ(found[0].location.line, 14);
    EXPECT_EQ(found[1].location.line, 23);
}

/// NVIDIA takes this one as a name, so the log is Mesa's.
TEST_F(Slips, OfAWordThatIsKeptForLater)
{
    const Diagnostics found =
        explained("vec3 L =", "vec3 half =", "0:%1(6): error: illegal use of reserved word `half'");
    ASSERT_EQ(found.size(), 1) << listed(found);
    EXPECT_EQ(found[0].location.line, 17);
    EXPECT_TRUE(found[0].text.contains("keeps the word 'half'")) << listed(found);
}

TEST_F(Slips, WhatNvidiaSaysAroundOneIsLeftOut)
{
    Diagnostics found = explained("dot(n, l), 0.0)", "dot(n, l, 0.0)",
                                  "0(%1) : error C1115: unable to find compatible overloaded function\n"
                                  "0(%1) : error C0000: syntax error, unexpected ';'\n"
                                  "0(%2) : error C1016: expression type incompatible");
    ASSERT_EQ(found.size(), 1) << listed(found);
    EXPECT_TRUE(found[0].text.contains("this ( is never closed")) << listed(found);
    found = explained("*= gain", "= viewMatrix * color",
                      "0(%1) : error C1101: ambiguous overloaded function reference\n"
                      "    (0) : vec3 mul(vec3, mat3)\n    0(%2) : vec4 mul(vec4, mat4)");
    ASSERT_EQ(found.size(), 1) << listed(found);
    EXPECT_TRUE(found[0].text.contains("a mat4 and a vec3")) << listed(found);
}

TEST_F(Slips, BetweenStages)
{
    Diagnostics found = diagnose(sceneWith("in vec2 worldTangent;", "vec3(worldTangent, 0.0)"));
    ASSERT_EQ(found.size(), 1);
    EXPECT_TRUE(found[0].text.contains("sends it as a vec4")) << listed(found);
    found =
        diagnose(sceneWith("#include <lambent/math.glsl>\nin vec2 worldTangent;", "vec3(worldTangent, 0.0)"));
    ASSERT_EQ(found.size(), 1);
    EXPECT_TRUE(
        found[0].text.startsWith("'worldTangent' is a vec2 here, but the vertex shader sends it as a vec4"))
        << listed(found);

    Scene scene = sceneWith("in float wobbel;", "vec3(wobbel)");
    scene.shaders[Stage::Vertex] = folder.write(
        "own.vert", "#version 330\nout float wobble;\nvoid main() { wobble = 1.0; gl_Position = vec4(1.0); }");
    found = diagnose(scene);
    ASSERT_EQ(found.size(), 1);
    EXPECT_TRUE(found[0].text.endsWith("Did you mean 'wobble'?")) << listed(found);
}

TEST_F(Slips, AColorThatIsNeverSetIsBlack)
{
    Scene scene = starterScene();
    scene.shaders[Stage::Fragment] = folder.write("none.frag", "#version 330\nout vec4 color;\nvoid main() {}");
    scene.shaders[Stage::Vertex].clear();
    Diagnostics found;
    const QImage picture = renderer.render(renderer.build({scene}), {scene}, {size}, found);
    EXPECT_EQ(picture.pixelColor(0, 0), QColor(Qt::black));
    ASSERT_EQ(found.size(), 1);
    EXPECT_EQ(found[0].code, "uninitialized");
}

TEST_F(Slips, InAnnotations)
{
    for (const auto& [comment, says] :
         {std::pair("@rnage 0 1", "Did you mean '@range'?"), {"@range 1 0", "the lower first"}}) {
        const Diagnostics found =
            diagnose(sceneWith(QByteArray("uniform float a = 1.0; // ") + comment + '\n', "vec3(a)"));
        ASSERT_EQ(found.size(), 1);
        EXPECT_TRUE(found[0].text.contains(says) && found[0].code == "annotation") << listed(found);
    }
    EXPECT_EQ(listed(diagnose(sceneWith("uniform float a = 1.0; // @range 0 1 @todo tune\n", "vec3(a)"))), "");
}

} // namespace
} // namespace lambent::test
