#include "analysis/Checks.h"
#include "support/Rendering.h"

namespace lambent::test {
namespace {

/// A correct shader, in the manner of one kind of course.
struct Host {
    const char* vertex;
    const char* fragment;
};

constexpr Host library{R"(#version 330 core
#include <lambent/scene.glsl>
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
out vec3 P;
out vec3 surface;
void main() {
    P = vec3(modelMatrix * vec4(position, 1.0));
    surface = normalMatrix * normal;
    gl_Position = projectionMatrix * viewMatrix * vec4(P, 1.0);
})",
                       R"(#version 330 core
#include <lambent/lights.glsl>
in vec3 P;
in vec3 surface;
out vec4 fragColor;
void main() {
    vec3 N = normalize(surface);
    vec3 V = normalize(cameraPosition - P);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < lightCount; ++i) {
        vec3 L = toLight(lights[i], P);
        float facing = max(dot(N, L), 0.0);
        float gloss = pow(max(dot(reflect(-L, N), V), 0.0), material.shininess);
        sum += arrivingLight(lights[i], P) * (material.diffuse * facing + material.specular * gloss * sign(facing));
    }
    fragColor = vec4(sum, 1.0);
})"};

constexpr Host webGl{R"(attribute vec3 a_position;
attribute vec3 a_normal;
uniform mat4 u_world, u_view, u_projection, u_worldInverseTranspose;
varying vec3 v_world, v_normal;
void main() {
    v_world = (u_world * vec4(a_position, 1.0)).xyz;
    v_normal = mat3(u_worldInverseTranspose) * a_normal;
    gl_Position = u_projection * u_view * vec4(v_world, 1.0);
})",
                     R"(precision mediump float;
uniform vec3 u_lightWorldPosition, u_cameraWorldPosition;
uniform mat4 u_view;
varying vec3 v_world, v_normal;
float shine(vec3 n, vec3 halfway) { return pow(clamp(dot(n, halfway), 0.0, 1.0), 20.0); }
void main() {
    vec3 n = normalize(v_normal);
    vec3 toLamp = normalize(u_lightWorldPosition - v_world);
    vec3 toEye = normalize(u_cameraWorldPosition - v_world);
    float lambert = clamp(dot(toLamp, n), 0.0, 1.0);
    float level = 0.1;
    level += 0.5 * lambert;
    if (lambert > 0.0) level += 0.3 * shine(n, normalize(toLamp + toEye));
    gl_FragColor = vec4(vec3(level), 1.0);
})"};

constexpr Host gouraud{R"(#version 120
void main() {
    vec3 eyePoint = vec3(gl_ModelViewMatrix * gl_Vertex);
    vec3 nrm = normalize(gl_NormalMatrix * gl_Normal);
    vec3 s = normalize(gl_LightSource[0].position.xyz - eyePoint);
    float kd = max(0.0, dot(s, nrm));
    vec3 r = reflect(-s, nrm);
    float ks = kd > 0.0 ? pow(max(0.0, dot(r, normalize(-eyePoint))), 6.0) : 0.0;
    vec4 lit = gl_FrontLightProduct[0].diffuse * kd;
    lit += gl_FrontLightProduct[0].specular * ks;
    gl_FrontColor = lit;
    gl_Position = ftransform();
})",
                       R"(#version 120
void main() {
    gl_FragColor = gl_Color;
})"};

struct Slip {
    Host host;
    const char* right;
    const char* wrong;
    const char* blamed = nullptr; ///< Text on the line of the warning, if that is not the line of the slip.
};

class Checking : public Rendering {
protected:
    /// As the window does it: the bindings are those of the correct shader, and an edit leaves them.
    Diagnostics check(const Host& host, const char* right = "", const char* wrong = "")
    {
        Scene scene;
        scene.lights = {{.position = {1, 2, 3}}};
        scene.display.srgb = true;
        scene.shaders[Stage::Vertex] = folder.write("host.vert", host.vertex);
        scene.shaders[Stage::Fragment] = folder.write("host.frag", host.fragment);
        const SharedSource correct = renderer.build({scene}).report.source;
        for (const glsl::Input& input : correct->inputs)
            if (!input.fromLibrary)
                scene.bindings[input.key()] = input.binding;
        if (*right != 0) {
            EXPECT_TRUE((QByteArray(host.vertex) + host.fragment).contains(right)) << right;
            folder.write("host.vert", QByteArray(host.vertex).replace(right, wrong));
            folder.write("host.frag", QByteArray(host.fragment).replace(right, wrong));
        }
        return check(scene);
    }

    Diagnostics check(const Scene& scene)
    {
        Diagnostics found;
        const Snapshot snapshot{.scene = scene, .assets = loadAssets(scene, found)};
        const Build build = renderer.build(snapshot);
        merge(found, build.report.diagnostics);
        if (build.canDraw())
            merge(found, checkLighting(renderer, build, snapshot, {size}));
        return found;
    }

    void expectCaught(const QString& code, const std::vector<Slip>& slips)
    {
        for (const auto& [host, right, wrong, blamed] : slips) {
            const Diagnostics found = check(host, right, wrong);
            const auto caught = std::ranges::find(found, code, &Diagnostic::code);
            if (caught == found.end()) {
                ADD_FAILURE() << right << " as " << wrong << " gives\n" << listed(found);
                continue;
            }
            const QByteArray line = folder.read(caught->location.file.section('/', -1))
                                        .split('\n')
                                        .value(caught->location.line - 1);
            EXPECT_TRUE(line.contains(blamed ? blamed : wrong)) << wrong << " gives\n" << listed(found);
            EXPECT_EQ(found.size(), 1) << wrong << " gives\n" << listed(found);
        }
    }
};

TEST_F(Checking, TheCorrectTwinsAreSilent)
{
    for (const Host& host : {library, webGl, gouraud})
        EXPECT_EQ(listed(check(host)), "");
}

TEST_F(Checking, Unnormalized)
{
    expectCaught("unnormalized", {{library, "normalize(surface)", "surface", "dot(N, L)"},
                                  {webGl, "normalize(u_lightWorldPosition - v_world)",
                                   "u_lightWorldPosition - v_world", "dot(toLamp, n)"},
                                  {gouraud, "normalize(-eyePoint)", "-eyePoint"}});
}

TEST_F(Checking, NegativeLight)
{
    expectCaught("negative-light", {{library, "max(dot(N, L), 0.0)", "dot(N, L)"},
                                    {webGl, "clamp(dot(toLamp, n), 0.0, 1.0)", "min(dot(toLamp, n), 1.0)"},
                                    {gouraud, "max(0.0, dot(s, nrm))", "dot(s, nrm)"}});
}

TEST_F(Checking, ReversedVector)
{
    expectCaught("reversed-vector",
                 {{library, "reflect(-L, N)", "reflect(L, N)"},
                  {library, "cameraPosition - P", "P - cameraPosition", "reflect("},
                  {webGl, "u_lightWorldPosition - v_world", "v_world - u_lightWorldPosition", "dot(toLamp, n)"},
                  {gouraud, "(gl_NormalMatrix * gl_Normal)", "(gl_NormalMatrix * -gl_Normal)", "dot(s, nrm)"}});
}

TEST_F(Checking, MixedSpaces)
{
    expectCaught(
        "mixed-spaces",
        {{library, "normalMatrix * normal", "mat3(viewMatrix) * normalMatrix * normal", "dot(N, L)"},
         {webGl, "normalize(v_normal)", "normalize((u_view * vec4(v_normal, 0.0)).xyz)", "dot(toLamp, n)"},
         {library, "cameraPosition - P", "-vec3(viewMatrix * vec4(P, 1.0))", "reflect("},
         {gouraud, "gl_NormalMatrix * gl_Normal", "gl_Normal", "dot(s, nrm)"}});
}

TEST_F(Checking, NormalMatrix)
{
    expectCaught("normal-matrix",
                 {{library, "normalMatrix * normal", "mat3(modelMatrix) * normal"},
                  {webGl, "mat3(u_worldInverseTranspose) * a_normal", "a_normal + 0.0"},
                  {gouraud, "gl_NormalMatrix * gl_Normal", "(gl_ModelViewMatrix * vec4(gl_Normal, 0.0)).xyz"}});
}

TEST_F(Checking, DirectionAsPoint)
{
    expectCaught("direction-as-point",
                 {{library, "toLight(lights[i], P)", "normalize(lights[i].position)", "dot(N, L)"},
                  {webGl, "mat3(u_worldInverseTranspose) * a_normal", "(u_world * vec4(a_normal, 1.0)).xyz"},
                  {gouraud, "gl_NormalMatrix * gl_Normal", "vec3(gl_ModelViewMatrix * vec4(gl_Normal, 1))"}});
}

TEST_F(Checking, APatternMadeFromThePositionIsNoLighting)
{
    const Folder folder;
    Scene scene;
    scene.shaders[Stage::Fragment] =
        folder.write("stripes.frag", "#version 330 core\nin vec3 worldPosition;\nout vec4 color;\n"
                                     "void main() { color = vec4(fract(dot(worldPosition, vec3(3, 5, 2)))); }");
    Renderer renderer;
    const Snapshot snapshot{scene};
    EXPECT_EQ(listed(checkLighting(renderer, renderer.build(snapshot), snapshot, {{64, 64}}, {})), "");
}

TEST_F(Checking, SpecularBehind)
{
    expectCaught("specular-behind", {{library, " * sign(facing)", "", "reflect("},
                                     {webGl, "if (lambert > 0.0) ", "", "float shine"},
                                     {gouraud, "kd > 0.0 ?", "true ?"}});
}

TEST_F(Checking, UndefinedMath)
{
    expectCaught("undefined-math", {{library, "vec4(sum, 1.0)", "vec4(sum, length(normalize(N - N)))"},
                                    {webGl, "vec4(vec3(level), 1.0)", "vec4(vec3(level), sqrt(n.y))"},
                                    {webGl, "float level = 0.1;", "float level = 0.1 * pow(n.y, 2.0);"},
                                    {gouraud, "gl_FrontColor = lit;",
                                     "gl_FrontColor = lit; gl_FrontColor.a = acos(eyePoint.z);"}});
}

TEST_F(Checking, Uninitialized)
{
    expectCaught("uninitialized",
                 {{library, "vec3 sum = vec3(0.0);", "vec3 sum;", "sum +="},
                  {gouraud, "gl_FragColor = gl_Color;", "float a; gl_FragColor = gl_Color + 0.0 * a;"},
                  {library, "float facing = max(dot(N, L), 0.0);",
                   "float facing; if (dot(N, L) > 0.0) facing = dot(N, L);", "sum +="},
                  {gouraud, "vec4 lit = gl", "vec4 lit; lit += gl"}});
}

TEST_F(Checking, DoubleGamma)
{
    expectCaught("double-gamma",
                 {{library, "vec4(sum, 1.0)", "vec4(pow(sum, vec3(1.0 / 2.2)), 1.0)"},
                  {webGl, "vec4(vec3(level), 1.0)", "vec4(vec3(1.055 * pow(level, 1.0 / 2.4) - 0.055), 1.0)"},
                  {gouraud, "= gl_Color;", "= sqrt(gl_Color);"}});
    Scene encodesOnce = sceneWith({}, "pow(vec3(0.3), vec3(0.4545))");
    encodesOnce.display.srgb = false;
    EXPECT_EQ(listed(check(encodesOnce)), "");
}

TEST_F(Checking, Portability)
{
    expectCaught("portability",
                 {{webGl, "float level = 0.1;", "float level = 0.1 * 1;"},
                  {gouraud, "gl_FragColor = gl_Color;", "gl_FragColor = gl_Color * float(5 % 2);"},
                  {library, "#version 330 core\n#include <lambent/lights.glsl>",
                   "#version 430 core\n#include <lambent/lights.glsl>", "#version"}});
}

TEST_F(Checking, StylesAreNotMistakes)
{
    for (const char* facing :
         {"floor(3.0 * max(dot(N, L), 0.0)) / 3.0", "max((dot(N, L) + 0.5) / 1.5, 0.0) * step(0.0, dot(N, L))",
          "smoothstep(0.0, 0.05, dot(N, L))"})
        EXPECT_EQ(listed(check(library, "max(dot(N, L), 0.0)", facing)), "") << facing;
    for (const char* color :
         {"vec3(pow(1.0 - max(dot(n, toEye), 0.0), 3.0))", "vec3(0.5 + 0.5 * dot(n, toLamp))",
          "vec3(abs(dot(n, toLamp)))", "vec3(0.3)", "vec3(1.0 / distance(u_lightWorldPosition, v_world))",
          "0.5 * n + 0.5", "mix(vec3(0, 0, 0.5), vec3(0.6, 0.6, 0), 0.5 - 0.5 * dot(n, -toLamp))"})
        EXPECT_EQ(listed(check(webGl, "vec3(level)", color)), "") << color;
}

TEST_F(Checking, NorIsOtherSoundMathematics)
{
    for (const auto& [usual, other] : std::vector<std::pair<const char*, const char*>>{
             {"max(dot(N, L), 0.0)", "max(dot(N, lights[i].position - P), 0.0) * "
                                     "inversesqrt(dot(lights[i].position - P, lights[i].position - P))"},
             {"max(dot(N, L), 0.0)", "max(dot(N, 0.5 * L) + 0.25, 0.0)"},
             {"max(dot(N, L), 0.0)", "abs(dot(N, L))"},
             {"max(dot(N, L), 0.0)", "max(sign(vec2(0.0, dot(surface, L))).y, 0.0)"},
             {"sign(facing)", "float(dot(surface, lights[i].position - P) > 0.0)"},
             {"normalize(surface)", "normalize(normalize(surface) + 0.2 * sin(9.0 * P))"},
             {"material.diffuse * facing", "material.diffuse * (facing + pow(max(dot(V, -L), 0.0), 4.0))"}})
        EXPECT_EQ(listed(check(library, usual, other)), "") << other;
}

TEST_F(Checking, ACommentSilencesACode)
{
    EXPECT_EQ(listed(check(library, "max(dot(N, L), 0.0);", "dot(N, L); // @allow negative-light")), "");
    EXPECT_EQ(
        listed(check(library, "max(dot(N, L), 0.0);", "dot(N, L);\n// @allow unnormalized, negative-light")),
        "");
    EXPECT_EQ(check(library, "max(dot(N, L), 0.0);", "dot(N, L); // @allow unnormalized").size(), 1);
    EXPECT_EQ(
        check(library, "max(dot(N, L), 0.0);", "dot(N, L);\nfacing += 0.0; // @allow negative-light").size(),
        1);
}

TEST_F(Checking, OnlyThePresetsThatShowAMistakeHaveOne)
{
    for (const Preset& preset : listPresets()) {
        QStringList codes;
        for (const Diagnostic& found : check(readPreset(preset.id)))
            codes << found.code;
        EXPECT_EQ(codes.join(' '),
                  preset.id == "negative-light" || preset.id == "normal-matrix" ? preset.id : "")
            << preset.id.toStdString();
    }
}

} // namespace
} // namespace lambent::test
