#include "language/Literals.h"
#include "support/Rendering.h"

#include <random>

namespace lambent::test {
namespace {

using namespace language;

class Scrubbing : public Rendering {
protected:
    /// The number after the $ is scrubbed to `value`. Returns the gray that is drawn; -1 if it has to be
    /// compiled.
    double grayWith(const QByteArray& code, double value)
    {
        const QByteArray text = "#version 330\nout vec4 result;\n" + code;
        const QByteArray before = text.left(text.indexOf('$'));
        Snapshot snapshot;
        snapshot.scene.shaders[Stage::Fragment] = folder.write("scrub.frag", QByteArray(text).replace("$", ""));
        snapshot.scrub = {{{snapshot.scene.shaders[Stage::Fragment], static_cast<int>(before.count('\n')) + 1,
                            static_cast<int>(before.size() - before.lastIndexOf('\n'))}},
                          {value}};
        const Build build = renderer.build(snapshot);
        Diagnostics diagnostics;
        const QImage picture = renderer.render(build, snapshot, {size}, diagnostics);
        EXPECT_EQ(listed(diagnostics), "") << code.toStdString();
        return build.report.refusesScrub ? -1 : picture.pixelColor(5, 5).red();
    }
};

TEST_F(Scrubbing, FeedsNumbersWhereverTheyMayVary)
{
    for (const char* code :
         {"void main() { result = vec4($0.9); }",
          "#define GRAY $0.9\nvoid main() { result = vec4(GRAY + GRAY) / 2.0; }",
          "#define TWICE(x) (x + x)\nvoid main() { result = vec4(TWICE($0.9)) / 2.0; }",
          "const float a = $0.9;\nconst vec4 b = vec4(a);\nvoid main() { const vec4 c = b; result = c; }"})
        EXPECT_EQ(grayWith(code, 0.2), 51) << code;
    EXPECT_EQ(grayWith("void main() { result = vec4(0); for (int i = 0; i < $2; ++i) result += 0.04; }", 5),
              51);
}

TEST_F(Scrubbing, LeavesConstantsToTheCompiler)
{
    for (const char* code :
         {"float a[$2]; void main() { a[1] = 1.0; result = vec4(a[1]); }",
          "const int n = $2; float a[n]; void main() { a[1] = 1.0; result = vec4(a[1]); }",
          "#define N $2\n#if N > 1\nvoid main() { result = vec4(N); }\n#endif",
          "void main() { switch (int(gl_FragCoord.x)) { case $2: discard; } result = vec4(1); }",
          "#if $1\nvoid main() { result = vec4(1); }\n#endif",
          "uniform float a = $2.0; void main() { result = vec4(a); }",
          "const int mode = $2; void main() { result = mode == 1 ? vec4(0) : vec4(1); }"})
        EXPECT_EQ(grayWith(code, 3), -1) << code;
}

TEST_F(Scrubbing, StopsALoopThatItMakesEndless)
{
    Snapshot snapshot;
    const QString file = folder.write("loop.frag", "#version 330\nout vec4 c;\nvoid main() { c = vec4(0); for "
                                                   "(float x = 0.0; x < 1.0; x +=\n0.25) c = sin(c + x); }");
    snapshot.scene.shaders[Stage::Fragment] = file;
    snapshot.scrub = {{{file, 4, 1}}, {0}};
    Diagnostics diagnostics;
    EXPECT_TRUE(renderer.render(renderer.build(snapshot), snapshot, {{16, 16}}, diagnostics).isNull());
    ASSERT_EQ(diagnostics.size(), 1);
    EXPECT_EQ(diagnostics[0].location.line, 3);
}

TEST(Literals, KeepTheirStyle)
{
    const auto stepped = [](const QString& line, int steps) {
        const NumberLiteral number = findNumbers(line).at(0);
        return number.with(number.value + steps * number.step(), number.step(), true).text;
    };
    for (const auto& [before, steps, after] :
         std::initializer_list<std::tuple<QString, int, QString>>{{"0.50", 1, "0.51"},
                                                                  {"0.50", 10, "0.60"},
                                                                  {".5", 1, ".6"},
                                                                  {".5", 5, "1.0"},
                                                                  {"1.", 1, "1.1"},
                                                                  {"1.", 10, "2."},
                                                                  {"2.0f", -1, "1.9f"},
                                                                  {"1e-3", 1, "1.1e-3"},
                                                                  {"1e-3", 10, "2e-3"},
                                                                  {"32.0", 1, "33.0"},
                                                                  {"7", -9, "-2"},
                                                                  {"1u", -3, "0u"},
                                                                  {"0x0F", 1, "0x10"},
                                                                  {"0xfe", 1, "0xff"},
                                                                  {"x = -0.1", 1, "0.0"},
                                                                  {"x = -0.1", 2, "0.1"},
                                                                  {"x-0.1", -2, "-0.1"},
                                                                  {"#define A -1.5", 1, "-1.4"},
                                                                  {"return -2", 1, "-1"}})
        EXPECT_EQ(stepped(before, steps), after) << before.toStdString();
    EXPECT_EQ(findNumbers("-0.5 * b", "a = c").at(0).text, "0.5");
    EXPECT_EQ(findNumbers("-0.5, b", "a = f(c,").at(0).text, "-0.5");
    EXPECT_TRUE(findNumbers("#version 330").empty());
    EXPECT_TRUE(findNumbers("vec3 a2; // 5").empty());
}

TEST(Literals, AreReadBackAsWhatWasAskedFor)
{
    std::mt19937 random(7);
    for (const char* text : {"0.5", ".25", "3.", "12.5f", "4e2", "1.50E-2"}) {
        const NumberLiteral number = findNumbers(text).at(0);
        for (int round = 0; round < 200; ++round) {
            const double step = number.step() / (round % 2 == 0 ? 1 : 10);
            const double wanted = number.value + step * std::uniform_int_distribution(-500, 500)(random);
            const NumberLiteral again = findNumbers(number.with(wanted, step, round % 3 == 0).text).at(0);
            ASSERT_FALSE(again.isWhole()) << again.text.toStdString();
            ASSERT_NEAR(again.value, wanted, step / 100) << again.text.toStdString();
        }
    }
}

TEST(Literals, ColorsAreToldFromPlaces)
{
    for (const char* line : {"vec3 c = vec3(0.9, 0.4, 0.1);", "vec3 lightColor = vec3(4, 3, 2);",
                             "fragColor = vec4(1.0, 0.0, 0.0, 1.0);", "#define SKY vec3(0.2)",
                             "x = mix(a, vec3(1.0, 0.0, 0.0), t);"})
        EXPECT_TRUE(findColors(line).at(0).looksLikeColor) << line;
    for (const char* line :
         {"vec3 up = vec3(0.0, 1.0, 0.0);", "vec3 lightPos = vec3(0.5, 0.2, 0.1);", "vec3 color = vec3(0.0);",
          "c = normalize(vec3(0.5, 0.2, 0.1));", "float gray = dot(c, vec3(0.2, 0.7, 0.1));"})
        EXPECT_FALSE(findColors(line).at(0).looksLikeColor) << line;
    EXPECT_TRUE(findColors("vec3(0.5, a, 0.1) + vec4(0.1, 0.2, 0.3) + vec3(0.1 * 2.0)").empty());
}

} // namespace
} // namespace lambent::test
