#include "analysis/Arrows.h"
#include "analysis/ValueMaps.h"
#include "support/Rendering.h"
#include "syntax/StageInterface.h"

#include <glm/gtc/type_ptr.hpp>

namespace lambent::test {
namespace {

using Numbers = std::vector<double>;
using Kind = glsl::Site::Kind;

class Probing : public Rendering {
protected:
    static constexpr QPoint pixel{91, 47};

    /// A square from -1 to 1 that faces the camera. `body` begins on line 3.
    Scene squareWith(const QByteArray& body, const QByteArray& declarations = {})
    {
        Scene scene = sceneWith({}, "0, 0, 0");
        faceThePlane(scene);
        folder.write("test.frag",
                     "#version 330 core\nin vec3 worldPosition; in vec2 texCoord; out vec4 result; " +
                         declarations + " void main() {\n" + body + "\n}\n");
        return scene;
    }

    Trace probe(const Scene& scene, QPoint at = pixel)
    {
        Diagnostics diagnostics;
        const Snapshot snapshot{.scene = scene, .assets = loadAssets(scene, diagnostics)};
        const Build build = renderer.build(snapshot);
        if (!build.canDraw())
            throw std::runtime_error(listed(build.report.diagnostics));
        Canvas canvas;
        renderer.draw({build, snapshot, {size, 0, false}, {}, pace, history}, canvas);
        return renderer.trace(renderer.traced(build, glsl::Tracing::Values), snapshot, {size}, at, {}, history);
    }

    /// Such as "3 x=1.5; 4 y=(1, 2)".
    static QString assignments(const lambent::Run& run)
    {
        QStringList found;
        for (const lambent::Run::Event& event : run.events)
            if (const glsl::Site& site = run.siteOf(event);
                site.kind == Kind::Assignment || site.kind == Kind::Counter)
                found << QString("%1 %2=%3")
                             .arg(site.location.line)
                             .arg(site.name, formatValue(site.type, event.numbers));
        return found.join("; ");
    }

    static Numbers valueOf(const Moment& moment, const QString& name)
    {
        Numbers last;
        for (const lambent::Run::Event* event : moment.events())
            if (moment.run().siteOf(*event).name == name)
                last = event->numbers;
        return last;
    }

    static dvec3 vectorOf(const lambent::Run& run, const QString& name)
    {
        Numbers numbers = valueOf(Moment(run, {}), name);
        numbers.resize(3);
        return glm::make_vec3(numbers.data());
    }

    QImage measure(const Scene& scene, const Build& build)
    {
        return renderer.measure({build, {scene}, {size}, {}, pace, history});
    }

    Pace pace;
    TargetHistory history;
};

TEST_F(Probing, GivesEachAssignmentInOrder)
{
    const Trace trace =
        probe(squareWith("float a = 1.5, b = a * 2.0;\n"
                         "vec3 v = vec3(a, b, -1); v.yz += 1.0;\n"
                         "int n = 7; int m = n++; --n;\n"
                         "if (a > b) a = 9.0; else a = b = 0.25;\n"
                         "bool big = m > 3; uint u = 4000000000u; ivec2 k = ivec2(-70000, 16777217);\n"
                         "mat2 M = mat2(1, 2, 3, 4); const float c = 2.0;\n"
                         "result = vec4(v, a);"));
    EXPECT_EQ(
        assignments(trace.run),
        "3 a=1.5; 3 b=3; 4 v=(1.5, 3, -1); 4 v.yz=(4, 0); 5 n=7; 5 n=8; 5 m=7; 5 n=7; 6 b=0.25; 6 a=0.25; "
        "7 big=true; 7 u=4000000000; 7 k=(-70000, 16777217); 8 M=(1, 2, 3, 4); 8 c=2; 9 result=(1.5, 4, 0, "
        "0.25)");
    EXPECT_EQ(trace.color, glm::vec4(1.5, 4, 0, 0.25));
}

TEST_F(Probing, FollowsStructsArraysMacrosAndSwitches)
{
    const Trace trace =
        probe(squareWith("Pair p = Pair(1.0, vec2(2, 3));\n"
                         "float w[2] = float[](4.0, 5.0); int i = 0; w[i++] = 6.0;\n"
                         "switch (i) { case 0: p.x = 7.0; break; case 1: p.x = 8.0; default: p.x += 1.0; }\n"
                         "#define TWICE(x) x *= 2.0\n"
                         "do TWICE(p.x); while (p.x < 20.0);\n"
                         "result = vec4(p.x, w[0], w[1], i);",
                         "struct Pair { float x; vec2 y; };"));
    EXPECT_EQ(assignments(trace.run), "3 p.x=1; 3 p.y=(2, 3); 4 w[0]=4; 4 w[1]=5; 4 i=0; 4 i=1; 4 w[i++]=6; 5 "
                                      "p.x=8; 5 p.x=9; 7 p.x=18; 7 p.x=36; "
                                      "8 result=(36, 6, 5, 1)");
}

TEST_F(Probing, AFunctionShowsTheCallOfTheChosenPass)
{
    const Trace trace = probe(squareWith("float sum = 0.0;\nfor (int i = 1; i <= 4; ++i) {\nif (i == 2) "
                                         "continue;\nsum += square(float(i));\n}\nresult = vec4(sum);",
                                         "float square(float x) { float y = x * x; return y; }"));
    const int loop = Moment(trace.run, {}).scopeNear(folder.path("test.frag"), 6);
    EXPECT_EQ(Moment(trace.run, {}).iterationCount(loop), 4);
    const Moment third(trace.run, {loop, 2});
    EXPECT_EQ(valueOf(third, "y"), Numbers{9});
    EXPECT_EQ(valueOf(third, "sum"), Numbers{10});
    EXPECT_EQ(valueOf(Moment(trace.run, {loop, 1}), "sum"), Numbers{0}) << "This iteration skips the line";
    EXPECT_EQ(valueOf(Moment(trace.run, {loop, 1}), "y"), Numbers{}) << "and makes no call";

    const Moment lastCall(trace.run, {third.scopeNear(folder.path("test.frag"), 2), 2});
    EXPECT_EQ(lastCall.iterationOf(loop), 3);
    EXPECT_EQ(valueOf(lastCall, "sum"), Numbers{26});
}

TEST_F(Probing, ACallAfterALoopIsNotOneOfItsPasses)
{
    const Trace trace = probe(
        squareWith("float sum = 0.0;\nfor (int i = 0; i < 3; ++i) sum += one();\nfloat twice = doubled(sum * "
                   "one());\nresult = vec4(twice);",
                   "float one() { return 1.0; } float doubled(float x) { float y = 2.0 * x; return y; }"));
    EXPECT_EQ(valueOf(Moment(trace.run, {}), "y"), Numbers{6});
}

TEST_F(Probing, DerivativesAndPlacesAreThoseOfThePicture)
{
    const Scene scene = squareWith("vec3 P = worldPosition; vec3 across = dFdx(P); vec2 at = gl_FragCoord.xy;\n"
                                   "float stripe = dFdx(gl_FragCoord.x * gl_FragCoord.x); result = vec4(1);");
    const dvec3 ray = rayThrough(scene.camera, size, pixel);
    const double perPixel = 2 * 4 * std::tan(glm::radians(scene.camera.fov / 2.0)) / size.height();
    const Trace trace = probe(scene);
    EXPECT_TRUE(near(vectorOf(trace.run, "P"), dvec3(0, 0, 4) - ray * 4.0 / ray.z, 1e-3));
    EXPECT_TRUE(near(trace.surface->point.position, vectorOf(trace.run, "P"), 1e-2));
    EXPECT_TRUE(near(vectorOf(trace.run, "across"), {perPixel, 0, 0}, 1e-4));
    EXPECT_TRUE(near(vectorOf(trace.run, "at"), {91.5, 72.5, 0}, 0));
    EXPECT_EQ(vectorOf(trace.run, "stripe").x, 91.5 * 91.5 - 90.5 * 90.5);
}

TEST_F(Probing, ADiscardEndsTheRunOrShowsWhatIsBehind)
{
    Scene scene = squareWith("float depth = worldPosition.z;\nif (depth > -0.5) discard;\nresult = vec4(2);");
    const Trace alone = probe(scene);
    EXPECT_TRUE(alone.isDiscarded);
    EXPECT_FALSE(assignments(alone.run).contains("result"));
    EXPECT_FALSE(probe(scene, {1, 1}).isHit);

    Model& prop = scene.props.emplace_back().model;
    prop.shape.source = "plane";
    prop.transform = {.position = {0, 0, -1}, .rotation = {90, 0, 0}};
    const Trace behind = probe(scene);
    EXPECT_EQ(assignments(behind.run), "3 depth=-1; 5 result=(2, 2, 2, 2)");
    EXPECT_EQ(behind.surface->object, 1);
}

TEST_F(Probing, ALongRunIsCutShortAndKeepsItsColor)
{
    const Trace trace =
        probe(squareWith("float sum = 0.0; for (int i = 0; i < 5000; ++i) sum += 1.0; result = vec4(sum);"));
    EXPECT_TRUE(trace.run.isCutShort);
    EXPECT_EQ(trace.color.r, 5000);
}

TEST_F(Probing, TheCornersHaveTheVertexStagesValues)
{
    Scene scene = squareWith({});
    folder.write("test.frag", "varying float shade; void main() { gl_FragColor = vec4(shade); }");
    scene.shaders[Stage::Vertex] = folder.write(
        "old.vert",
        "varying float shade; void main() { shade = 2.0 * gl_Vertex.x + 3.0; gl_Position = ftransform(); }");
    const Trace trace = probe(scene);
    ASSERT_EQ(trace.surface->corners.size(), 3);
    for (const Trace::Corner& corner : trace.surface->corners)
        EXPECT_NEAR(vectorOf(corner.run, "shade").x, 2 * corner.point.position.x + 3, 1e-5);
    EXPECT_NEAR(trace.color.r, 2 * trace.surface->point.position.x + 3, 1e-2);
}

TEST_F(Probing, PhongsValuesAndArrowsAreTheHandWorkedOnes)
{
    Scene scene = awkwardScene("phong");
    scene.lights.resize(1);
    const QPoint at = {80, 52};
    const auto [P, N, V] = hitModel(scene, size, at).value();
    const dvec3 L = toLight(scene.lights[0], P);
    const Trace trace = probe(scene, at);
    EXPECT_TRUE(near(vectorOf(trace.run, "N"), N, 0.01));
    EXPECT_TRUE(near(vectorOf(trace.run, "diffuse"), arriving(scene.lights[0], P) * glm::dot(N, L), 0.01));

    const std::map<QString, dvec3> expected{
        {"N", N}, {"L", L}, {"V", V}, {"R", glm::reflect(-L, N)}, {"H", glm::normalize(L + V)}};
    const auto arrows = arrowsOf(*trace.surface, Moment(trace.run, {}), scene.camera, std::nullopt, {});
    ASSERT_EQ(arrows.size(), expected.size());
    for (const Arrow& arrow : arrows)
        EXPECT_TRUE(near(arrow.direction, expected.at(arrow.label), 0.02)) << arrow.label.toStdString();
}

TEST_F(Probing, ArrowsInViewSpaceAreTurnedBack)
{
    Scene scene = awkwardScene("phong");
    scene.shaders =
        sceneWith("#include <lambent/scene.glsl>\nvec3 f(vec3 n) { vec3 normal = mat3(viewMatrix) * "
                  "normalize(n); vec3 up = mat3(viewMatrix) * vec3(0, 1, 0); return normal + up; }",
                  "f(worldNormal)")
            .shaders;
    const Trace trace = probe(scene, {80, 52});
    const auto arrows = arrowsOf(*trace.surface, Moment(trace.run, {}), scene.camera, std::nullopt, {"up"});
    EXPECT_TRUE(near(arrows.front().direction, hitModel(scene, size, {80, 52})->N, 0.02));
    EXPECT_TRUE(near(arrows.back().direction, {0, 1, 0}, 0.01));
}

TEST_F(Probing, AVariableIsShownWithItsRange)
{
    const Scene scene =
        squareWith("float x = 0.5;\nif (texCoord.y > 0.5) x = 10.0 + 20.0 * texCoord.x;\nresult = vec4(1);");
    const Build build = renderer.build({scene});
    const ShownVariable shown = prepareVariable(renderer, build, {"x", {folder.path("test.frag"), 4, 23}});
    const QImage measured = measure(scene, shown.build);
    const VariablePicture picture = colorVariable(measured, shown.site, std::nullopt);
    EXPECT_EQ(picture.range, (ValueRange{10, 30}));
    EXPECT_EQ(picture.image.pixel(80, 80), picture.image.pixel(1, 1)) << "The line has not run there";
    EXPECT_TRUE(near(levelsAt(picture.image, {80, 40}), {30, 155, 140}, 4)) << "The middle of the ramp";
    EXPECT_TRUE(
        near(levelsAt(colorVariable(measured, shown.site, ValueRange{0, 5}).image, {80, 40}), {255, 240, 110}));
    EXPECT_THROW(prepareVariable(renderer, build, {"main", {folder.path("test.frag"), 2, 1}}), Failure);
}

TEST_F(Probing, OddPixelsAreMarkedByKind)
{
    const Scene scene =
        squareWith("float x = gl_FragCoord.x;\nuint bits = x < 70.0 ? 0x7fc00000u : x < 80.0 ? 0x7f800000u : x "
                   "< 90.0 ? 0xbf000000u : 0u;\nresult = vec4(0, uintBitsToFloat(bits), 0, 1);");
    const OddPixels odd = markOddPixels(measure(scene, renderer.build({scene})));
    EXPECT_EQ(odd.marks.pixel(65, 60), oddityColors[0]);
    EXPECT_EQ(odd.marks.pixel(75, 60), oddityColors[1]);
    EXPECT_EQ(odd.marks.pixel(85, 60), oddityColors[2]);
    EXPECT_EQ(odd.marks.pixel(95, 60), 0);
    EXPECT_EQ(odd.marks.pixel(1, 1), 0);
    EXPECT_EQ(odd.counts[1], odd.counts[2]);
}

TEST_F(Probing, AddsNoBranchToAStatementAndLeavesOutUnusedFunctions)
{
    // A driver's compiler takes time and memory for the product of branches and variables.
    QByteArray statements = "float x = 0.0;\n";
    QByteArray unused;
    for (int i = 0; i < 300; ++i)
        statements += "x += 1.0; x++;\n";
    for (int i = 0; i < 7000; ++i)
        unused += "float spare" + QByteArray::number(i) + "(float a) { a *= 2.0; a += 1.0; return a; } ";
    const Scene scene = squareWith(statements + "result = vec4(x);", unused);
    const Trace trace = probe(scene);
    EXPECT_TRUE(assignments(trace.run).endsWith("303 x=599; 303 x=600; 304 result=(600, 600, 600, 600)"));
    EXPECT_FALSE(trace.run.isCutShort);

    const TracedBuild traced = renderer.traced(renderer.build({scene}), glsl::Tracing::Values);
    const QByteArray text =
        traced.fragment.report.source->stages[Stage::Fragment]->textFor(glsl::Purpose::Picture).text();
    EXPECT_FALSE(text.contains("spare"));
    EXPECT_LT(text.count("if ("), 10);
}

TEST_F(Probing, AnInputIsShownAsThePictureBehindAGeometryStage)
{
    Scene scene = squareWith("result = vec4(worldPosition, 1);");
    const Build plain = renderer.build({scene});
    scene.shaders[Stage::Geometry] = folder.write(
        "through.geom",
        glsl::passThroughStage(Stage::Geometry, plain.report.source->stages[Stage::Vertex]->unit, Stage::Vertex)
            .toUtf8());
    const VariableChoice input{"texCoord", {scene.shaders[Stage::Fragment], 2, 1}};
    const QImage shown = measure(scene, prepareVariable(renderer, renderer.build({scene}), input).build);
    EXPECT_NEAR(shown.pixelColor(shown.rect().center()).redF(), 0.5, 0.02);
}

} // namespace
} // namespace lambent::test
