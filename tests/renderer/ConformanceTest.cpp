#include "scene/SceneDescription.h"
#include "support/Rendering.h"

// Shaders that must give what GLSL, or the host that they were written for, says they give.

namespace lambent::test {
namespace {

class Conformance : public Rendering {
protected:
    /// The levels that the shader draws at that pixel, from the top left of a picture of 32 by 32.
    dvec3 drawn(const QByteArray& fragment, QPoint pixel = {16, 16})
    {
        scene.shaders[Stage::Fragment] = folder.write("main.frag", fragment);
        return levelsAt(render(scene, {{32, 32}, 0, false}), pixel);
    }

    /// The level of `r`, which starts at 0, after `body`.
    double red(const QByteArray& declarations, const QByteArray& body)
    {
        return drawn("#version 330 core\n" + declarations + "\nout vec4 o;\nvoid main() {\nfloat r = 0.0;\n" +
                     body + "\no = vec4(r / 255.0);\n}")
            .r;
    }

    Scene scene;
};

TEST_F(Conformance, AnIncludeInAFunctionIsReadEachTime)
{
    folder.write("add.glsl", "r += K;");
    EXPECT_EQ(red({}, "#define K 10.0\n#include \"add.glsl\"\n#include \"add.glsl\"\n#undef K\n#define K "
                      "3.0\n#include \"add.glsl\""),
              23);
    folder.write("list.glsl", "5.0,");
    EXPECT_EQ(red("const float a[] = float[](\n#include \"list.glsl\"\n#include \"list.glsl\"\n1.0);",
                  "r = a[0] + a[1] + a[2];"),
              11);
}

TEST_F(Conformance, AnIncludeThatIsReadAgainDeclaresOnlyWhatIsNew)
{
    folder.write("shared.glsl",
                 "#define TWO 2.0\nstruct S { float x; };\nconst float[2] ones = float[](1.0, 1.0);");
    folder.write("template.glsl", "#include \"shared.glsl\"\nfloat one();\nfloat one() { return ones[0]; "
                                  "}\nfloat NAME(T x) { return K * TWO * one(); }");
    folder.write("outer.glsl", "#include \"template.glsl\"");
    const auto instance = [](const QByteArray& name, const QByteArray& type, const QByteArray& number) {
        return "#define NAME " + name + "\n#define T " + type + "\n#define K " + number +
               "\n#include \"outer.glsl\"\n#include \"template.glsl\"\n#undef NAME\n#undef T\n#undef K\n";
    };
    EXPECT_EQ(
        red(instance("a", "float", "1.0") + instance("b", "float", "10.0") + instance("b", "vec2", "100.0"),
            "r = a(0.0) + b(0.0) + b(vec2(0));"),
        222);
}

TEST_F(Conformance, ATemplateThatIsReadAgainReplacesItsOwnMacros)
{
    folder.write("mode.glsl",
                 "#if MODE == 1\n#define K 2.0\n#else\n#define K 90.0\n#endif\nfloat NAME() { return K; }");
    const auto instance = [](const QByteArray& name, const QByteArray& mode) {
        return "#define NAME " + name + "\n#define MODE " + mode +
               "\n#include \"mode.glsl\"\n#undef NAME\n#undef MODE\n";
    };
    EXPECT_EQ(red(instance("a", "1") + instance("b", "2") + instance("c", "1"), "r = a() + b() + c();"), 94);
}

TEST_F(Conformance, ASecondReadingGoesByTypesAndByEachVariable)
{
    folder.write("sum.glsl",
                 "const float base = 1.0, NAME = float(N);\nfloat last(float v[N]) { return v[N - 1]; }");
    const QByteArray both = "#define NAME two\n#define N 2\n#include \"sum.glsl\"\n#undef NAME\n#undef N\n"
                            "#define NAME three\n#define N 3\n#include \"sum.glsl\"\n";
    EXPECT_EQ(red(both, "r = base + two + three + last(float[](0.0, 10.0)) + last(float[](0.0, 0.0, 100.0));"),
              116);

    folder.write("sum.glsl", "float twice(in float NAME) { return 2.0 * NAME; }");
    const Diagnostics found = renderer.build({scene}).report.diagnostics;
    EXPECT_TRUE(QString::fromStdString(listed(found))
                    .contains("warning: a later #include of this file declares 'twice' again"));
}

TEST_F(Conformance, AnIncludeThatCouldOnlyRepeatItselfIsSkippedInAFunctionToo)
{
    folder.write("function.glsl", "float five() { return 5.0; }");
    folder.write("local.glsl", "#include \"function.glsl\"\nfloat k = five();");
    const QByteArray local = "#include \"local.glsl\"\n";
    EXPECT_EQ(
        red("#include \"function.glsl\"", local + local + "k += 1.0; {\n" + local + "r = 10.0 * k; } r += k;"),
        56);
}

TEST_F(Conformance, UndefiningAHostsMacroLeavesItToTheHostsChunks)
{
    EXPECT_EQ(drawn("#undef NUM_POINT_LIGHTS\n#define NUM_POINT_LIGHTS 1\n#include <common>\n#include "
                    "<lights_pars_begin>\n"
                    "varying vec2 vUv;\nvoid main() { gl_FragColor = vec4(float(NUM_POINT_LIGHTS)); }")
                  .r,
              255);
}

TEST_F(Conformance, GuardsAndPragmaOnceHoldAndADenseLibraryIsQuick)
{
    folder.write("once.glsl", "#pragma once\nr += 7.0;");
    folder.write("guarded.glsl", "#ifndef GUARD\n#define GUARD\nr += 20.0;\n#endif");
    const QByteArray both = "#include \"once.glsl\"\n#include \"guarded.glsl\"\n";
    EXPECT_EQ(red({}, both + both + "#undef GUARD\n" + both), 47);

    // Each file includes all before it, outside its guard. Read blindly, that is 2 to the 24th files.
    QByteArray earlier;
    for (int i = 0; i < 25; ++i) {
        folder.write(
            QString("f%1.glsl").arg(i),
            earlier + QString("#ifndef F%1\n#define F%1\nconst float f%1 = %1.0;\n#endif\n").arg(i).toUtf8());
        earlier += QString("#include \"f%1.glsl\"\n").arg(i).toUtf8();
    }
    EXPECT_EQ(red("#include \"f24.glsl\"", "r = f24 + f3;"), 27);
}

TEST_F(Conformance, LineDirectivesAndProfilesSetTheirMacros)
{
    EXPECT_EQ(red("#extension GL_GOOGLE_cpp_style_line_directive : require",
                  "#line 60 7\n\nr = __LINE__ + 10 * __FILE__;"),
              131);
    // Before 3.30, the number is that of the directive's own line.
    EXPECT_EQ(drawn("#version 120\nvoid main() {\n#line 60\ngl_FragColor = vec4(float(__LINE__) / 255.0); }").r,
              61);
    const QByteArray body = "\nout vec4 o;\nvoid main() {\n#ifdef GL_compatibility_profile\no = "
                            "vec4(1);\n#else\no = vec4(0);\n#endif\n}";
    EXPECT_EQ(drawn("#version 330 compatibility" + body).r, 255);
    EXPECT_EQ(drawn("#version 330 core" + body).r, 0);
}

TEST_F(Conformance, ARedeclaredFragCoordHasItsLayoutInEveryBand)
{
    const QByteArray body =
        " in vec4 gl_FragCoord;\nout vec4 o;\nvoid main() { o = vec4(2.0 * gl_FragCoord.xy / 255.0, 0, 1); }";
    EXPECT_EQ(drawn("#version 330\nlayout(pixel_center_integer)" + body, {3, 1}), dvec3(6, 60, 0));
    EXPECT_EQ(drawn("#version 330\nlayout(origin_upper_left)" + body, {3, 1}), dvec3(7, 3, 0));

    // Rows 8 to 11 from the bottom of 32 are rows 20 to 23 from the top.
    Canvas canvas;
    Pace pace;
    TargetHistory history;
    renderer.draw({renderer.build({scene}), {scene}, {{32, 32}, 0, false, 8, 4}, {}, pace, history}, canvas);
    EXPECT_NEAR(renderer.readLinear().pixelColor(0, 0).greenF() * 255, 41, 0.1);
}

TEST_F(Conformance, FixedFunctionColorsAreClampedAtTheVertices)
{
    faceThePlane(scene);
    for (const char* ending : {"", "if (gl_Vertex.x < 9.0) return; else gl_FrontColor.r = 0.0;"}) {
        scene.shaders[Stage::Vertex] = folder.write(
            "main.vert",
            QByteArray("void main() { gl_Position = ftransform(); gl_FrontColor = vec4(4, 0.4, -3, 1);") +
                ending + '}');
        EXPECT_TRUE(near(drawn("void main() { gl_FragColor = 0.25 * gl_Color + 0.5; }"), {191.25, 153, 127.5}));
    }
}

TEST_F(Conformance, AShadowSamplerWithoutAMapShadowsNothing)
{
    EXPECT_EQ(red("// @allow unbound\nuniform samplerCubeShadow cubeShadow; uniform sampler2DArrayShadow "
                  "cascadeShadows; uniform "
                  "sampler2DShadow shadowMap;",
                  "r = texture(cubeShadow, vec4(1, 0, 0, 0.5)) + 10.0 * texture(cascadeShadows, vec4(0.5)) + "
                  "100.0 * texture(shadowMap, vec3(0.5));"),
              111);
}

TEST_F(Conformance, AMirroredObjectShowsItsFront)
{
    for (const glm::vec3 scale : {glm::vec3(1), glm::vec3(-1, 1, 1), glm::vec3(-1, -1, 1), glm::vec3(-1)}) {
        scene.model.transform.scale = scale;
        EXPECT_EQ(
            drawn("#version 330\nin vec3 worldNormal; out vec4 o; void main() { o = vec4(gl_FrontFacing); }").r,
            255);
    }
}

TEST_F(Conformance, NoMacroOfTheUsersReachesLambentsCode)
{
    const QByteArray green = "void mainImage(out vec4 O, vec2 U) { O = vec4(0, 1, 0, 1); }\n";
    for (const QByteArray& sketch :
         {"#define xy yyy\n#define gl_FragColor oops\n" + green + "#define vec4 oops\n#define main oops\n",
          "#define mainImage inner(out vec4 O, vec2 U); void mainImage(out vec4 O, vec2 U) { inner(O, U); O = "
          "O.grba; } void inner\n" +
              QByteArray(green).replace("0, 1, 0", "1, 0, 0"),
          "void inner(out vec4 O, vec2 U);\nvoid mainImage(out vec4 O, vec2 U) { inner(O, U); O = O.grba; "
          "}\n#define mainImage inner\n" +
              QByteArray(green).replace("0, 1, 0", "1, 0, 0"),
          QByteArray("#define G vec4(0, 1, 0, 1)\n#define mainImage(O, U) O = G\n")})
        EXPECT_EQ(drawn(sketch), dvec3(0, 255, 0)) << sketch.toStdString();
    EXPECT_EQ(red("#define PI 3.0\n#define max min\n#include <lambent/math.glsl>",
                  "r = 10.0 * PI + 100.0 * power(0.5, 1.0);"),
              80);
}

TEST_F(Conformance, WebGlMayUseNamesThatTheDesktopReserves)
{
    EXPECT_EQ(drawn("struct S { float packed; };\nvoid mainImage(out vec4 o, vec2 p) { vec4 packed = "
                    "vec4(0.2); S row_major = S(0.4); o = packed + row_major.packed; }")
                  .r,
              153);
}

TEST_F(Conformance, WebGlStartsArraysAndStructsAtZero)
{
    EXPECT_EQ(drawn("struct In { vec2 v[2]; bool b; }; struct Hit { float d; In inner; }; Hit all[2];\n"
                    "void fill(out Hit h) { h.d += 0.2; }\n"
                    "void mainImage(out vec4 o, vec2 p) {\n"
                    "    for (int i = 0; i < 2; ++i) {\n"
                    "        Hit h, g; float a[2]; fill(g);\n"
                    "        h.inner.v[1].y += 0.2; a[1] += 0.4; all[1].d += 0.1;\n"
                    "        o = vec4(h.inner.v[1].y + g.d, a[1], all[1].d, 1);\n"
                    "    }\n}"),
              dvec3(102, 102, 51));
}

TEST_F(Conformance, ABufferKeepsWhatItHadWhereItDiscards)
{
    scene.shaders[Stage::Fragment] = folder.write(
        "image.glsl", "void mainImage(out vec4 o, vec2 p) { o = texelFetch(iChannel0, ivec2(p), 0); }");
    scene.textures["iChannel0"] = {.source = "bufferA", .filter = Filter::Nearest};
    for (const char* loop : {"", "for (int i = 0; i < 50 + iFrame; ++i) p.y += 1.0;"}) {
        scene.sketch.buffers[0] = folder.write(
            "a.glsl", QByteArray("void mainImage(out vec4 o, vec2 p) {") + loop +
                          "if (iFrame > int(p.x)) discard; o = vec4(float(iFrame) / 255.0, p.y, 0, 1); }");
        const QImage picture = render(scene, {{32, 32}, 10.0 / 60, false});
        EXPECT_EQ(levelsAt(picture, {3, 0}), dvec3(3, 255, 0));
        EXPECT_EQ(levelsAt(picture, {4, 0}), dvec3(4, 255, 0));
        EXPECT_EQ(levelsAt(picture, {20, 0}), dvec3(10, 255, 0));
    }
}

TEST_F(Conformance, WhatCannotBeGivenIsNamed)
{
    scene.shaders[Stage::Fragment] =
        folder.write("five.frag", "uniform vec2 u_resolution; uniform sampler2D u_buffer4;\nvoid main() "
                                  "{\n#ifdef BUFFER_4\ngl_FragColor = vec4(1);\n"
                                  "#else\ngl_FragColor = texture2D(u_buffer4, u_resolution);\n#endif\n}");
    EXPECT_TRUE(QString::fromStdString(listed(diagnose(scene))).contains("at most four buffers"));
    scene = sceneWith("uniform sampler3D fog;", "texture(fog, worldNormal).rgb");
    scene.textures["fog"] = {.source = "checker"};
    EXPECT_TRUE(QString::fromStdString(listed(diagnose(scene))).contains("the picture on 'fog' is not used"));
}

TEST(TextureContents, AutoTellsDataFromColorByTheSamplersName)
{
    for (const char* name :
         {"aoMap", "u_ao", "texture_ao1", "AOTexture", "ormMap", "uORM", "glossMap", "nrmTex", "depthMap",
          "material.opacity", "normalMap", "metallicRoughness", "brdfLUT"})
        EXPECT_EQ(contentOf(name, {}), TextureContent::Data) << name;
    for (const char* name : {"diffuseMap", "chaos", "armor", "uniformColor", "seeThrough", "damask",
                             "metalAlbedo", "tex0", "northWall"})
        EXPECT_EQ(contentOf(name, {}), TextureContent::Color) << name;
}

} // namespace
} // namespace lambent::test
