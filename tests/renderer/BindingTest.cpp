#include "analysis/SceneFitting.h"
#include "programs/ScenePrograms.h"
#include "scene/Assignment.h"
#include "scene/SceneFile.h"
#include "support/Rendering.h"

// Each shader here is written as some course might write it, and must give the formula's picture on a turned,
// squashed sphere under an oblique camera.

namespace lambent::test {
namespace {

class Tutorials : public Rendering {
protected:
    Tutorials() : scene(awkwardScene("phong")) { scene.uniforms.clear(); }

    void use(const QByteArray& vertex, const QByteArray& fragment)
    {
        scene.shaders[Stage::Vertex] =
            vertex.isEmpty() ? QString(standardVertexShader) : folder.write("a.vert", vertex);
        scene.shaders[Stage::Fragment] = folder.write("a.frag", fragment);
    }

    const Light& bulb() const { return scene.lights[0]; }
    const Light& sun() const { return scene.lights[1]; }
    const Light& spot() const { return scene.lights[3]; }

    dvec3 lambert(const Light& light, const SurfacePoint& at) const
    {
        return dvec3(light.color * light.intensity * scene.material.diffuse) *
               std::max(dot(at.N, toLight(light, at.P)), 0.0);
    }

    dvec3 phong(const Light& light, const SurfacePoint& at) const
    {
        const double cosine = dot(reflect(-toLight(light, at.P), at.N), at.V);
        return lambert(light, at) + dvec3(light.color * light.intensity * scene.material.specular) *
                                        std::pow(std::max(cosine, 0.0), scene.material.shininess);
    }

    static double falloff(const Light& light, dvec3 P)
    {
        const double d = distance(dvec3(light.position), P) / light.radius;
        return 1 / (1 + 4.5 * d + 75 * d * d);
    }

    static double degreesOffAxis(const Light& light, dvec3 P)
    {
        return glm::degrees(std::acos(dot(-toLight(light, P), normalize(dvec3(light.direction)))));
    }

    void expectPicture(const Formula& formula, double tolerance = 0.6)
    {
        const Mismatch mismatch = compareWithFormula(render(scene), scene, formula);
        EXPECT_LT(mismatch.mean, tolerance);
        EXPECT_GT(mismatch.brightness, 10);
    }

    BoundProgram analyzed() const { return analyze(recipeOf(scene), scene, {}); }

    Binding bindingOf(const QString& key) const
    {
        const glsl::Inputs inputs = analyzed().program.inputs;
        const auto found = std::ranges::find_if(
            inputs, [&](const glsl::Input& input) { return !input.fromLibrary && input.key() == key; });
        return found != inputs.end() ? found->binding : Binding{.index = -1};
    }

    Scene scene;
};

constexpr auto worldVertex = R"(#version 330
    layout(location = 2) in vec3 inNrm; layout(location = 5) in vec3 inPos;
    uniform mat4 objectToWorld, camMatrix;
    out vec3 P, N;
    void main() {
        P = (objectToWorld * vec4(inPos.x, inPos.y, inPos.z, 1.0)).xyz;
        N = transpose(inverse(mat3(objectToWorld))) * inNrm;
        gl_Position = camMatrix * vec4(P, 1.0);
    })";

constexpr auto viewVertex = R"(#version 330
    in vec4 vertexnormal; in vec4 vertex;
    uniform mat4 uMVMatrix, uPMatrix, uNMatrix;
    out vec3 P, N;
    void main() { P = vec3(uMVMatrix * vertex); N = vec3(uNMatrix * vertexnormal); gl_Position = uPMatrix * uMVMatrix * vertex; })";

QByteArray fragmentWith(const QByteArray& declarations, const QByteArray& body)
{
    return "#version 330\nin vec3 P, N; out vec3 c;\n" + declarations +
           "\nvoid main() { vec3 n = normalize(N); " + body + " }";
}

TEST_F(Tutorials, OneFragmentShaderGetsItsLightInTheSpaceOfEitherVertexShader)
{
    const QByteArray fragment =
        fragmentWith("uniform vec3 lamp_pos, EYEPOS, lightcolour, Kd, Ks; uniform float specPower;", R"(
        vec3 l = normalize(lamp_pos - P);
        c = lightcolour * (Kd * max(dot(n, l), 0.0) + Ks * pow(max(dot(reflect(-l, n), normalize(EYEPOS - P)), 0.0), specPower));)");
    for (const auto& [vertex, space] : {std::pair(worldVertex, Space::World), {viewVertex, Space::View}}) {
        use(vertex, fragment);
        expectPicture([&](const SurfacePoint& at) { return phong(bulb(), at); });
        EXPECT_EQ(bindingOf("lamp_pos").space, space);
    }
}

TEST_F(Tutorials, ALightThatMeetsTheUntransformedPositionIsInModelSpace)
{
    scene.model.transform.scale = glm::vec3(0.9F);
    use("#version 330\nin vec3 a, b; uniform mat4 everything; out vec3 P, N;\n"
        "void main() { P = a; N = b; gl_Position = everything * vec4(a, 1); }",
        fragmentWith("uniform vec3 lightPosition, lightColor, albedo;",
                     "c = albedo * lightColor * max(dot(n, normalize(lightPosition - P)), 0.0);"));
    expectPicture([&](const SurfacePoint& at) { return lambert(bulb(), at); });
}

TEST_F(Tutorials, WhichWayADirectionPointsIsReadFromItsUse)
{
    for (const char* cosine :
         {"dot(n, lightDir)", "dot(n, -lightDir)", "-dot(lightDir, n)", "dot(-n, normalize(lightDir))",
          "facing(-1.0 * lightDir, n)", "0.0 - facing(lightDir, n)"}) {
        SCOPED_TRACE(cosine);
        use(viewVertex, fragmentWith("uniform vec3 lightDir, lightColor, diffuse; float facing(vec3 l, vec3 m) "
                                     "{ vec3 k = l; return dot(k, m); }",
                                     QByteArray("c = diffuse * lightColor * max(") + cosine + ", 0.0);"));
        expectPicture([&](const SurfacePoint& at) { return lambert(sun(), at); });
    }
}

TEST_F(Tutorials, AConeComesInTheUnitThatItIsComparedIn)
{
    for (const char* inside : {"k > torch.limit", "k > cos(radians(torch.limit))", "acos(k) < torch.limit",
                               "degrees(acos(k)) < torch.limit", "k > cos(torch.limit * 3.14159265 / 180.0)"}) {
        SCOPED_TRACE(inside);
        use(worldVertex,
            fragmentWith(
                "struct T { vec3 pos, axis, color; float limit; }; uniform T torch; uniform vec3 objectColor;",
                QByteArray("vec3 l = normalize(torch.pos - P); float k = dot(l, torch.axis); c = ") + inside +
                    " ? torch.color * objectColor * max(dot(n, l), 0.0) : vec3(0);"));
        expectPicture([&](const SurfacePoint& at) {
            return degreesOffAxis(spot(), at.P) < spot().outerAngle ? lambert(spot(), at) : dvec3(0);
        });
    }
}

TEST_F(Tutorials, BlocksAndArraysOfStructsTakeEachKindOfLight)
{
    scene.lights[0].radius = 30;
    scene.lights.push_back({.color = {0, 1, 1}, .position = {3, 0, 0}, .radius = 40});
    use(R"(#version 330
        layout(std140, row_major) uniform Frame { mat4 view; mat4 proj; } u;
        uniform Object { mat4 world; mat3 normalMatrix; };
        in vec3 position, normal; out vec3 P, N;
        void main() { P = vec3(world * vec4(position, 1)); N = normalMatrix * normal; gl_Position = u.proj * u.view * vec4(P, 1); })",
        fragmentWith(R"(struct Fade { float a, b, c; };
            struct PointLight { vec3 position, color; float intensity; Fade fade; };
            struct SpotLight { vec3 position, direction, color; float cutOff, outerCutOff; };
            struct Material { vec4 diffuse; };
            uniform Lighting { PointLight points[3]; SpotLight spots[2]; int numPointLights; vec3 sunDirection, sunColor; } u;
            uniform Material material;)",
                     R"(
            c = u.sunColor * max(dot(n, -u.sunDirection), 0.0);
            for (int i = 0; i < u.numPointLights; ++i) {
                PointLight p = u.points[i];
                float d = distance(p.position, P);
                c += p.color * p.intensity * max(dot(n, normalize(p.position - P)), 0.0) / (p.fade.a + p.fade.b * d + p.fade.c * d * d);
            }
            for (int i = 0; i < 2; ++i) {
                vec3 l = normalize(u.spots[i].position - P);
                float k = (dot(-l, u.spots[i].direction) - u.spots[i].outerCutOff) / (u.spots[i].cutOff - u.spots[i].outerCutOff);
                c += u.spots[i].color * max(dot(n, l), 0.0) * clamp(k, 0.0, 1.0);
            }
            c *= material.diffuse.rgb;)"));
    expectPicture([&](const SurfacePoint& at) {
        const auto cosine = [](double degrees) { return std::cos(glm::radians(degrees)); };
        const double cone = (cosine(degreesOffAxis(spot(), at.P)) - cosine(16)) / (cosine(7) - cosine(16));
        return lambert(sun(), at) + lambert(bulb(), at) * falloff(bulb(), at.P) +
               lambert(scene.lights[4], at) * falloff(scene.lights[4], at.P) +
               lambert(spot(), at) * std::clamp(cone, 0.0, 1.0);
    });
}

TEST_F(Tutorials, ALightsTypeHasTheShadersOwnNumbers)
{
    scene.lights.resize(2);
    for (const char* choice :
         {"if (all[i].type == 7) l = -all[i].dir; else if (all[i].type == 3) l = normalize(all[i].pos - P);",
          "switch (all[i].type) { case 1: l = normalize(all[i].pos - P); break; case 0: l = -all[i].dir; }"}) {
        use(worldVertex,
            fragmentWith(
                "struct Light { int type; vec3 pos, dir, color; }; uniform Light all[3]; uniform vec3 Kd;",
                QByteArray("c = vec3(0); for (int i = 0; i < 3; ++i) { vec3 l = vec3(0); ") + choice +
                    " c += Kd * all[i].color * max(dot(n, l), 0.0); }"));
        expectPicture([&](const SurfacePoint& at) { return lambert(bulb(), at) + lambert(sun(), at); });
    }
}

TEST_F(Tutorials, VectorsOnTheLeftGetTransposedMatrices)
{
    use(R"(#version 330
        in vec3 aPos, aNormal; uniform mat4 model, view, projection; out vec3 P, N;
        void main() {
            gl_Position = vec4(aPos, 1) * model * view * projection;
            P = vec3(vec4(aPos, 1) * model); N = aNormal * mat3(transpose(inverse(model)));
        })",
        fragmentWith("uniform vec3 lightPos, lightColor, color;",
                     "c = color * lightColor * max(dot(n, normalize(lightPos - P)), 0.0);"));
    expectPicture([&](const SurfacePoint& at) { return lambert(bulb(), at); });
}

TEST_F(Tutorials, NamesInAnUnknownLanguageAreGuessedFromTheirUse)
{
    use(worldVertex, fragmentWith("uniform vec3 silma, valo, lightColor, Kd, Ks; uniform float kiilto;", R"(
        vec3 l = normalize(valo - P);
        c = lightColor * (Kd * max(dot(n, l), 0.0) + Ks * pow(max(dot(reflect(-l, n), normalize(silma - P)), 0.0), kiilto));)"));
    expectPicture([&](const SurfacePoint& at) { return phong(bulb(), at); });
    EXPECT_EQ(bindingOf("valo").origin, Origin::Guessed);
    EXPECT_EQ(bindingOf("lightColor").origin, Origin::Inferred);
}

TEST_F(Tutorials, ShininessThatDividesAnAngleIsAWidth)
{
    use(viewVertex, fragmentWith("uniform vec3 toLight, lightColor; uniform float shininess;", R"(
        float x = acos(min(dot(n, normalize(toLight + normalize(-P))), 1.0)) / shininess;
        c = lightColor * exp(-x * x);)"));
    scene.material.shininess = 2;
    expectPicture([&](const SurfacePoint& at) {
        const double angle = std::acos(dot(at.N, normalize(toLight(sun(), at.P) + at.V)));
        return dvec3(sun().color * sun().intensity) * std::exp(-angle * angle); // A width of sqrt(2 / 2).
    });
}

TEST_F(Tutorials, FixedFunctionStateFollowsTheScene)
{
    scene.lights.resize(2);
    use(R"(varying vec3 normal; varying vec4 eye;
        void main() { normal = gl_NormalMatrix * gl_Normal; eye = gl_ModelViewMatrix * gl_Vertex; gl_TexCoord[0] = gl_MultiTexCoord0;
                      gl_FrontColor = gl_FrontLightModelProduct.sceneColor; gl_Position = ftransform(); })",
        R"(varying vec3 normal; varying vec4 eye; uniform sampler2D texture;
        void main() {
            vec4 sample = gl_Color;
            for (int i = 0; i < gl_MaxLights; ++i) {
                vec4 p = gl_LightSource[i].position;
                sample += gl_FrontLightProduct[i].diffuse * max(dot(normalize(normal), normalize(p.xyz - p.w * eye.xyz)), 0.0);
            }
            gl_FragColor = sample * texture2D(texture, gl_TexCoord[0].st);
        })");
    EXPECT_EQ(analyzed().program.dialect, Dialect::Legacy);
    expectPicture([&](const SurfacePoint& at) {
        return dvec3(scene.material.emissive + scene.ambient.color * *scene.material.ambient) +
               lambert(bulb(), at) + lambert(sun(), at);
    });
}

TEST_F(Tutorials, ThreeJsDeclaresWhatItsShadersTakeForGranted)
{
    use("varying vec3 n; void main() { n = normalMatrix * normal; gl_Position = projectionMatrix * "
        "modelViewMatrix * vec4(position, 1.0); }",
        R"(#include <common>
        #include <lights_pars_begin>
        varying vec3 n; uniform vec3 uColor;
        void main() {
            vec3 sum = ambientLightColor;
            #if NUM_DIR_LIGHTS > 0
            for (int i = 0; i < NUM_DIR_LIGHTS; i++)
                sum += directionalLights[i].color * saturate(dot(normalize(n), directionalLights[i].direction));
            #endif
            gl_FragColor = vec4(uColor * sum, 1.0);
        })");
    EXPECT_EQ(analyzed().program.dialect, Dialect::ThreeJs);
    expectPicture([&](const SurfacePoint& at) {
        return dvec3(scene.ambient.color * scene.material.diffuse) + lambert(sun(), at);
    });
}

TEST_F(Tutorials, ASubroutineIsADropdown)
{
    use(worldVertex, fragmentWith(R"(subroutine vec3 Shade(vec3); subroutine uniform Shade shade;
        uniform vec3 sunDir, sunColor, Kd;
        subroutine(Shade) vec3 lit(vec3 n) { return Kd * sunColor * max(dot(n, sunDir), 0.0); }
        subroutine(Shade) vec3 plain(vec3 n) { return Kd; })",
                                  "c = shade(n);")
                         .replace("330", "400"));
    EXPECT_EQ(renderer.build({scene}).report.controls.at(0).choices, (QStringList{"lit", "plain"}));
    expectPicture([&](const SurfacePoint& at) { return lambert(sun(), at); });
    scene.uniforms["shade"] = {{1}};
    expectPicture([&](const SurfacePoint&) { return scene.material.diffuse; });
}

TEST_F(Tutorials, AFragmentShaderIsConnectedToTheStandardVertexShaderByMeaning)
{
    constexpr auto body =
        R"( uniform vec3 lightColor; struct Material { vec3 diffuse, specular; float shininess; }; uniform Material material;
        void main() {
            vec3 n = normalize(NORMAL), l = normalize(LIGHT);
            gl_FragColor = vec4(lightColor * (material.diffuse * max(dot(n, l), 0.0) +
                           material.specular * pow(max(dot(reflect(-l, n), normalize(EYE)), 0.0), material.shininess)), 1.0);
        })";
    const std::vector<std::array<QByteArray, 4>> spellings{
        {"precision mediump float; varying vec3 vNormal, vPos; uniform vec3 uLightPos;", "vNormal",
         "uLightPos - vPos", "-vPos"},
        {"#version 140\nin Data { vec3 FragPos; vec3 Normal; } fs_in; uniform vec3 lightPos, viewPos;",
         "fs_in.Normal", "lightPos - fs_in.FragPos", "viewPos - fs_in.FragPos"},
        {"varying vec3 Normal_cameraspace, LightDirection_cameraspace, EyeDirection_cameraspace;",
         "Normal_cameraspace", "LightDirection_cameraspace", "EyeDirection_cameraspace"},
        {"varying vec3 N, v; uniform vec3 lightPos;", "N", "lightPos - v", "-v"},
        {"varying vec4 worldPosition; varying vec3 worldNormal; uniform vec3 light, eye;", "worldNormal",
         "light - worldPosition.xyz", "eye - worldPosition.xyz"},
        {"varying vec3 tangentLightPos, tangentViewPos, tangentFragPos;", "vec3(0, 0, 1)",
         "tangentLightPos - tangentFragPos", "tangentViewPos - tangentFragPos"}};
    for (const auto& [declarations, normal, light, eye] : spellings) {
        SCOPED_TRACE(declarations.constData());
        if (normal.startsWith("vec3")) // A tangent frame is square only on a model that is not squashed.
            scene.model.transform.scale = glm::vec3(1);
        use({}, declarations +
                    QByteArray(body).replace("NORMAL", normal).replace("LIGHT", light).replace("EYE", eye));
        expectPicture([&](const SurfacePoint& at) { return phong(bulb(), at); });
    }

    use({}, "varying float fogDepth;\nvoid main() { gl_FragColor = vec4(fogDepth); }");
    EXPECT_NE(listed(diagnose(scene))
                  .find("a.frag:1:15: error: nothing feeds the input 'fogDepth': the vertex shader's outputs "
                        "are worldPosition"),
              std::string::npos);
}

TEST_F(Tutorials, AShadowMapOfTheShadersOwnIsDrawn)
{
    use(worldVertex, fragmentWith("uniform mat4 lightSpaceMatrix; uniform sampler2D shadowMap;", R"(
        vec3 at = (lightSpaceMatrix * vec4(P, 1)).xyz * 0.5 + 0.5;
        c = vec3(at.z > texture(shadowMap, at.xy).r ? 0.0 : 1.0);)"));
    scene.model.transform = {.position = {0, 1, 0}, .scale = glm::vec3(0.5F)};
    scene.floor = true;
    scene.floorHeight = 0;
    scene.camera = {.position = {0, 3, 5}};
    scene.lights = {{.type = LightType::Directional, .direction = {1, -1, 0}}};
    EXPECT_TRUE(near(seenAt(scene, {1, 0, 0}), dvec3(0)));
    EXPECT_TRUE(near(seenAt(scene, {-1, 0, 0}), dvec3(255)));
    EXPECT_TRUE(near(seenAt(scene, {1, 0, 1.5}), dvec3(255)));
}

TEST_F(Tutorials, WhatIsNotUnderstoodIsAControlAboveZeroAndIsNamed)
{
    use(worldVertex,
        fragmentWith("uniform float wobble; uniform float gamma; uniform vec3 lightColor = vec3(0.2);",
                     "c = wobble * lightColor * gamma;"));
    const Diagnostics found = diagnose(scene);
    ASSERT_EQ(found.size(), 1U) << listed(found);
    EXPECT_EQ(found[0].code, "unbound");
    EXPECT_EQ(found[0].location.line, 3);
    EXPECT_TRUE(found[0].text.contains("'wobble'") && found[0].text.contains("starts at 1"));
    scene.uniforms["wobble"] = {{0.5}};
    expectPicture([](const SurfacePoint&) { return dvec3(0.5 * 0.2 * 2.2); });
}

TEST_F(Tutorials, KeptBindingsOutlastAnEditAndAFile)
{
    const QByteArray fragment = fragmentWith("uniform vec3 lightDir, lightColor, diffuse;",
                                             "c = diffuse * lightColor * max(dot(n, -lightDir), 0.0);");
    scene.lights[1].direction = {1, -1, 0};
    scene.lights[1].intensity = 2;
    use(worldVertex, fragment);
    for (const auto& [key, finding] : analyzed().findings)
        scene.bindings[key] = finding.binding;
    Diagnostics warnings;
    scene = sceneFromText(sceneToText(scene, folder.path()), folder.path("a.lambent"), warnings);
    use(worldVertex, QByteArray(fragment).replace("-lightDir", "lightDir"));
    Light reversed = sun();
    reversed.direction *= -1;
    expectPicture([&](const SurfacePoint& at) { return lambert(reversed, at); });

    scene = assign(scene, {"bindings.lightDir.source", "light.toward"}, folder.path(), warnings);
    expectPicture([&](const SurfacePoint& at) { return lambert(sun(), at); });
    EXPECT_EQ(listed(warnings), "");
}

TEST_F(Tutorials, AnInputIsNotSettledBeforeItReachesThePicture)
{
    use(worldVertex, fragmentWith("uniform vec3 lightDir;", "vec3 l = lightDir; c = n;"));
    EXPECT_FALSE(analyzed().findings.contains("lightDir"));
    use(worldVertex, fragmentWith("uniform vec3 lightDir;", "vec3 l = lightDir; c = vec3(dot(n, l));"));
    EXPECT_EQ(analyzed().findings.at("lightDir").binding.meaning, Meaning::LightToward);
}

TEST_F(Tutorials, TheSceneGetsLightsThatSuitTheShader)
{
    // Dim or strong by a constant, with the intensity or with only the distance to go by.
    for (const char* strength : {"lightColor * 0.02", "lightColor * 30.0", "vec3(60.0 / dot(l, l))"}) {
        SCOPED_TRACE(strength);
        scene = starterScene();
        use(worldVertex,
            fragmentWith("uniform vec3 lightPos, lightColor;",
                         QByteArray("vec3 l = lightPos - P; c = max(dot(n, normalize(l)), 0.0) * ") + strength +
                             ';'));
        fitScene(scene, analyzed().program, Arrival::Alone);
        scene.lights = fitLights(renderer, renderer.build({scene}), {scene}, Arrival::Alone);
        EXPECT_NEAR(seenAt(scene, normalize(dvec3(bulb().position))).r, 220, 35);
    }

    scene = starterScene();
    use(worldVertex,
        fragmentWith("uniform vec3 sunDirection, spotPosition, spotDirection; uniform float spotCutoff;",
                     "c = vec3(dot(n, sunDirection)) * step(spotCutoff, dot(normalize(P - spotPosition), "
                     "spotDirection));"));
    fitScene(scene, analyzed().program, Arrival::Alone);
    ASSERT_EQ(scene.lights.size(), 2U);
    EXPECT_EQ(scene.lights[0].type, LightType::Directional);
    EXPECT_EQ(scene.lights[1].type, LightType::Spot);
}

TEST_F(Tutorials, TheWebGlPresetIsLambertsLaw)
{
    scene.shaders = readPreset("webgl-directional").shaders;
    EXPECT_EQ(analyzed().program.dialect, Dialect::WebGl1);
    expectPicture([&](const SurfacePoint& at) { return lambert(sun(), at); });
}

} // namespace
} // namespace lambent::test
