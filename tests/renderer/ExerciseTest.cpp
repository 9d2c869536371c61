#include "analysis/Judging.h"
#include "support/Rendering.h"

#include <QRegularExpression>

namespace lambent::test {
namespace {

/// What a student might write in place of the starter's two lines.
struct Answers {
    const char* exercise;
    const char* different;
    const char* nearMiss;
};

void PrintTo(const Answers& answers, std::ostream* stream)
{
    *stream << answers.exercise;
}

constexpr auto answers = std::to_array<Answers>(
    {{"facing", "float c = cos(0.5 * acos(clamp(dot(L, N), -1.0, 1.0))); float gray = c * c;",
      "float gray = max(dot(N, L), 0.0);"},
     {"sunlight",
      "vec3 sunlight = vec3(0); float c = -dot(sun.direction, N); if (c > 0.0) sunlight = c * sun.intensity * "
      "(sun.color * material.diffuse);",
      "vec3 sunlight = material.diffuse * sun.color * sun.intensity * dot(N, -sun.direction);"},
     {"falloff", "vec3 v = P - lamp.position; float falloff = pow(dot(v, v) + 1.0, -1.0);",
      "float d = length(lamp.position - P); float falloff = 1.0 / (d * d);"},
     {"spot",
      "float t = clamp((dot(L, -spot.direction) - spot.cosOuter) / (spot.cosInner - spot.cosOuter), 0.0, 1.0); "
      "float beam = t * t * (3.0 - 2.0 * t);",
      "float beam = smoothstep(0.866, 0.951, dot(-L, spot.direction));"},
     {"sky", "vec3 surroundings = (ambient.sky * (1.0 + N.y) + ambient.ground * (1.0 - N.y)) / 2.0;",
      "vec3 surroundings = mix(ambient.ground, ambient.sky, max(N.y, 0.0));"},
     {"highlight",
      "float c = dot(N, L + V) / length(V + L); return step(0.0, dot(L, N)) * exp(material.shininess * "
      "log(max(c, 1e-6)));",
      "return pow(max(dot(N, normalize(L + V)), 0.0), material.shininess);"},
     {"per-pixel", "vec3 N = worldNormal * inversesqrt(dot(worldNormal, worldNormal));",
      "vec3 N = normalize(P);"},
     {"normal-matrix", "worldNormal = normalize(normal * inverse(mat3(modelMatrix)));",
      "worldNormal = mat3(modelMatrix) * normal;"},
     {"range", "return exp2(log2(1.0 - 1.0 / (light + 1.0)) * 0.4545);",
      "vec3 e = pow(light, vec3(1.0 / 2.2)); return e / (1.0 + e);"},
     {"baked", "vec3 light = vec3(0.0); light += textureLod(lambentLightmap, lightmapCoord, 0.0).xyz;",
      "vec3 light = bakedLight(lightmapCoord) * material.diffuse;"}});

class Exercises : public Rendering, public testing::WithParamInterface<Answers> {
protected:
    void open(const QString& name)
    {
        starter = readPreset("exercise-" + name);
        rubric = readRubric(starter.exercise, {},
                            [](const QString& path, AssetKind kind) { return loadAsset(path, kind); });
        solution = *rubric.solution;
        drawTargets(renderer, rubric);
    }

    Judgment judgeAnswer(const QString& code, bool explains = false)
    {
        const QString& file = starter.shaders[starter.showStage];
        const QString text =
            glsl::readSource({}, file).replace(QRegularExpression("// Your code goes here.\n.*"), code);
        return judge(renderer, rubric, {starter, glsl::oneSource(file, text)}, explains);
    }

    Scene starter;
    Snapshot solution;
    Rubric rubric;
};

TEST_P(Exercises, PassWithAnyRightAnswerAndOnlySo)
{
    open(GetParam().exercise);
    EXPECT_EQ(judge(renderer, rubric, solution, false).error(), 0);
    EXPECT_EQ(judgeAnswer(GetParam().different).problem(), "");
    for (const Judgment& wrong : {judge(renderer, rubric, {starter}, false), judgeAnswer(GetParam().nearMiss)})
        EXPECT_TRUE(wrong.firstFailure()) << wrong.problem().toStdString();
    EXPECT_EQ(listed(diagnose(solution.scene)), "");
    EXPECT_GE(starter.exercise.hints.size(), 2);

    Scene shown = starter; // What the student looks at is what is checked first.
    shown.shaders = solution.scene.shaders;
    shown.title.clear();
    shown.exercise = {};
    EXPECT_TRUE(shown == solution.scene);
}

INSTANTIATE_TEST_SUITE_P(Course, Exercises, testing::ValuesIn(answers), [](const auto& each) {
    return QString(each.param.exercise).remove('-').toStdString();
});

TEST_F(Exercises, AreAllTried)
{
    EXPECT_EQ(listExercises().size(), answers.size());
}

TEST_F(Exercises, FailWithNumbersThatFitOnlyTheFirstPicture)
{
    open("sunlight");
    const Judgment judgment = judgeAnswer("vec3 sunlight = vec3(0.8, 0.35, 0.15) * vec3(1, 0.93, 0.82) * "
                                          "max(dot(N, normalize(vec3(0.6, 0.7, 0.5))), 0.0);");
    EXPECT_EQ(judgment.cases.at(0).fault, "");
    EXPECT_TRUE(judgment.problem().startsWith("Under other lights")) << judgment.problem().toStdString();
}

TEST_F(Exercises, SayWhereAndWhy)
{
    open("sunlight");
    // The sun is at the top right, so what it takes away is missing at the bottom left.
    const QString problem = judgeAnswer(answers[1].nearMiss, true).problem();
    EXPECT_TRUE(problem.contains("too dark, most of all at the bottom left") &&
                problem.contains("sunlight.frag, line 12: "))
        << problem.toStdString();
    EXPECT_TRUE(judgeAnswer("vec3 sunlight = 1.0").problem().contains("semicolon"));
}

} // namespace
} // namespace lambent::test
