#include "assets/Images.h"
#include "base/Files.h"
#include "scene/SceneDescription.h"
#include "support/Rendering.h"
#include "syntax/StageInterface.h"

namespace lambent::test {
namespace {

class Programs : public Rendering {
protected:
    Diagnostics compile(const QByteArray& text)
    {
        Scene scene;
        scene.shaders[Stage::Fragment] = folder.write("main.frag", text);
        return diagnose(scene);
    }

    dvec3 middle(const Scene& scene) { return seenAt(scene, {0, 0, 0}); }
};

TEST_F(Programs, ErrorsAreAtTheUsersFileAndLine)
{
    for (const QByteArray& head : {QByteArray("#version 150\n"), QByteArray("\n#version 330 core\n")}) {
        const auto lines = static_cast<int>(head.count('\n'));
        const QByteArray main = head + "#include \"deps/a.glsl\"\nout vec4 color;\n/* two\nlines */ void "
                                       "main() {\n    color =   vec4(b(), ";
        folder.write("deps/a.glsl", "#include \"./b.glsl\"\n");
        folder.write("deps/b.glsl", "#include \"a.glsl\"\n// é\nvec3 b() {\n\treturn tint;\n}\n");
        EXPECT_EQ(compile(main + "1.0);\n}\n").at(0).location, (Location{folder.path("deps/b.glsl"), 4, 9, 4}));

        folder.write("deps/b.glsl", "vec3 b() { return vec3(1.0); }");
        const Diagnostics found = compile(main + "alpha);\n}\n");
        ASSERT_EQ(found.size(), 1U) << listed(found);
        EXPECT_EQ(found[0].location, (Location{folder.path("main.frag"), lines + 5, 25, 5}));
    }
}

TEST_F(Programs, ALinkErrorIsAtTheInputThatHasNoOutput)
{
    const Diagnostics found = compile(
        "#version 330 core\nout vec4 color;\nin vec3 missing;\nvoid main() { color = vec4(missing, 1.0); }\n");
    ASSERT_TRUE(hasErrors(found));
    EXPECT_EQ(found[0].location.line, 3);
}

TEST_F(Programs, WhatWouldExhaustTheCompilerIsRefused)
{
    EXPECT_NE(listed(compile("#version 430\nconst int N = 300;\nfloat w[N][N];\nvoid main() {}"))
                  .find(":3:12: error: this array is larger than the limit"),
              std::string::npos);

    QByteArray text = "#version 330 core\nout vec4 c;\nfloat f0(float x) { return sin(x); }\n";
    for (int i = 1; i <= 30; ++i)
        text += QString("float f%1(float x) { return f%2(f%2(x)); }\n").arg(i).arg(i - 1).toUtf8();
    EXPECT_EQ(compile(text + "void main() { c = vec4(f30(gl_FragCoord.x)); }").at(0).code, "limit");
}

TEST_F(Programs, AFragmentShaderWithoutInputsCoversThePicture)
{
    Scene scene;
    scene.shaders[Stage::Fragment] = folder.write(
        "full.frag", "#version 330 core\nuniform vec2 resolution;\nuniform float time;\nout vec4 c;\n"
                     "void main() { c = vec4(gl_FragCoord.xy / resolution, time, 0.0); }");
    const QImage image = render(scene, {size, 0.2});
    EXPECT_TRUE(near(levelsAt(image, {159, 119}), {254, 1, 51}));
    EXPECT_EQ(qAlpha(image.pixel(0, 0)), 255);

    // The widest picture that is allowed, tall enough to be drawn in two bands.
    const QImage wide = render(scene, {{16384, 300}, 0, false});
    for (int y = 0; y < wide.height(); ++y)
        EXPECT_TRUE(near(levelsAt(wide, {8192, y}), {127.5, 255 * (299.5 - y) / 300, 0})) << y;
}

TEST_F(Programs, ReadTheSameHoweverTheTextWasSavedOrPasted)
{
    Scene scene = sceneWith("// größe", "vec3(0.2,\u00A00.4, 0.6)");
    const QString text = QString::fromUtf8(folder.read("test.frag"));
    for (const TextFormat& format :
         {TextFormat{}, TextFormat{QStringConverter::Utf8, true, "\r\n"},
          TextFormat{QStringConverter::Utf16BE, true}, TextFormat{.lineEnd = "\r"}}) {
        folder.write("test.frag", encodeText(text, format));
        EXPECT_TRUE(near(middle(scene), {51, 102, 153}));
    }
}

TEST_F(Programs, CommentsAndSpacingAreNotCompiledAgain)
{
    render(sceneWith({}, "vec3( 0.5)"));
    const int compiles = renderer.counts().compiles;
    render(sceneWith("// a note\n\n", "vec3(   0.5)"));
    EXPECT_EQ(renderer.counts().compiles, compiles);
    render(sceneWith({}, "vec3(0.6)"));
    EXPECT_EQ(renderer.counts().compiles, compiles + 1);
}

TEST_F(Programs, UniformsOfEveryShapeAreSetAndGoBackToTheirInitializers)
{
    Scene scene = sceneWith("struct Fog { vec2 span; }; uniform Fog fog = Fog(vec2(0.1, 0.2)); uniform float "
                            "weights[2] = float[](0.0, sin(0.5));\n"
                            "uniform mat2 m = mat2(0.4); uniform bool on = true; uniform uint n = 1u;",
                            "on ? vec3(fog.span.y, weights[1], m[1][0] + m[1][1] * float(n)) : vec3(0)");
    const dvec3 initial = 255.0 * dvec3(0.2, std::sin(0.5), 0.4);
    EXPECT_TRUE(near(middle(scene), initial));
    scene.uniforms = {
        {"fog.span", {{0, 0.6}}}, {"weights", {{0, 0.8}}}, {"m", {{0, 0, 0.2, 0.1}}}, {"n", {{2}}}};
    EXPECT_TRUE(near(middle(scene), 255.0 * dvec3(0.6, 0.8, 0.4)));
    scene.uniforms = {{"on", {{0}, true}}};
    EXPECT_TRUE(near(middle(scene), dvec3(0)));
    scene.uniforms.clear();
    EXPECT_TRUE(near(middle(scene), initial));
}

TEST_F(Programs, NewStagesLeaveThePictureAsItWas)
{
    Scene scene = awkwardScene("phong");
    scene.model.shape.detail = 24;
    const QImage expected = render(scene);
    const auto add = [&](Stage stage, Stage before) {
        const auto source = renderer.build({scene}).report.source;
        scene.shaders[stage] = folder.write(
            infoOf(stage).suffix, glsl::passThroughStage(stage, source->stages[before]->unit, before).toUtf8());
    };
    add(Stage::Geometry, Stage::Vertex);
    EXPECT_LT(meanDifference(render(scene), expected), 0.05);
    add(Stage::TessControl, Stage::Vertex);
    add(Stage::TessEvaluation, Stage::TessControl);
    EXPECT_LT(meanDifference(render(scene), expected), 0.2);
    scene.shaders[Stage::Geometry].clear();
    EXPECT_LT(meanDifference(render(scene), expected), 0.2);
}

TEST_F(Programs, TexturesWrapFilterAndDecodeAsAsked)
{
    QImage image(2, 1, QImage::Format_RGB32);
    image.setPixel(0, 0, qRgb(0, 0, 0));
    image.setPixel(1, 0, qRgb(128, 128, 128));
    ASSERT_TRUE(image.save(folder.path("ramp.png")));
    Scene scene =
        sceneWith("uniform sampler2D picture; uniform float u = 1.0;", "texture(picture, vec2(u, 0.5)).rgb");
    EXPECT_TRUE(near(middle(scene), dvec3(255)));
    const auto read = [&](double u, Texture texture) {
        texture.source = folder.path("ramp.png");
        scene.textures["picture"] = texture;
        scene.uniforms["u"] = {{u}};
        return middle(scene).r;
    };
    EXPECT_EQ(read(1.25, {.wrap = Wrap::Repeat}), 0);
    EXPECT_EQ(read(1.25, {.wrap = Wrap::Mirror}), 128);
    EXPECT_EQ(read(1.75, {.wrap = Wrap::Mirror}), 0);
    EXPECT_EQ(read(-3.25, {.wrap = Wrap::Clamp}), 0);
    EXPECT_NEAR(read(0.625, {.filter = Filter::Linear}), 96, 1);
    EXPECT_EQ(read(0.625, {.filter = Filter::Nearest}), 128);
    scene.display.srgb = true;
    EXPECT_EQ(read(0.75, {}), 128);
    EXPECT_EQ(read(0.75, {.content = TextureContent::Data}), 188);
}

TEST_F(Programs, ASamplerMayHaveAnyEverydayName)
{
    Scene scene = sceneWith("uniform sampler2D lightmap;", "texture(lightmap, vec2(0.06)).rgb");
    scene.textures["lightmap"] = {.source = "checker"};
    EXPECT_TRUE(near(middle(scene), dvec3(0.3 * 255)));
}

TEST_F(Programs, EveryPictureFormatIsRead)
{
    Scene scene = sceneWith("uniform sampler2D picture;", "texture(picture, texCoord).rgb");
    const auto read = [&](const QString& source) {
        scene.textures["picture"] = {.source = source};
        return middle(scene);
    };
    QImage image(8, 8, QImage::Format_RGB32);
    image.fill(qRgb(200, 100, 50));
    ASSERT_TRUE(image.save(folder.path("a.JPG"), "JPEG", 100));
    EXPECT_TRUE(near(read(folder.path("a.JPG")), {200, 100, 50}, 2));
    EXPECT_TRUE(
        near(read(folder.write("a.tga", QByteArray::fromHex("0000020000000000000000000100010018003264c8"))),
             {200, 100, 50}));
    scene.display.exposure = -3; // Radiance stores 4, 2 and 1 as 128, 64 and 32 times 2^(131 - 136).
    EXPECT_TRUE(
        near(read(folder.write("a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x83")),
             255.0 / 8 * dvec3(4, 2, 1)));

    scene.textures["picture"] = {.source = folder.write("a.png", "not a picture")};
    EXPECT_NE(listed(diagnose(scene)).find("a.png:1:1: error: this is not a PNG"), std::string::npos);
    for (const QString& name : generatedTextures())
        EXPECT_GT(meanDifference(generateTexture(name), generateTexture(name).mirrored()), 1)
            << name.toStdString();
}

TEST_F(Programs, PropsAndTheFloorHaveTheirOwnMaterials)
{
    Scene scene = sceneWith("#include <lambent/scene.glsl>", "material.diffuse");
    scene.camera.position = {0, 2, 6};
    scene.props = {{{.transform = {.position = {2, 0, 0}, .scale = glm::vec3(0.5F)}}, {.diffuse = {0, 1, 0}}}};
    scene.floor = true;
    EXPECT_TRUE(near(seenAt(scene, {2, 0, 0}), {0, 255, 0}));
    EXPECT_TRUE(near(seenAt(scene, {-2, -1, 0}), dvec3(127.5)));
    EXPECT_TRUE(near(middle(scene), 255.0 * dvec3(0.8, 0.3, 0.2)));
}

TEST_F(Programs, EdgesAreAntialiasedEvenWhenVeryBright)
{
    const Scene scene = sceneWith({}, "vec3(50.0)");
    const auto countGray = [&](bool antialiased) {
        const QImage image = render(scene, {size, 0, antialiased});
        int gray = 0;
        for (int i = 0; i < size.width() * size.height(); ++i)
            gray += qRed(image.pixel(i % size.width(), i / size.width())) % 255 != 0 ? 1 : 0;
        return gray;
    };
    EXPECT_EQ(countGray(false), 0);
    EXPECT_GT(countGray(true), 100);
}

TEST_F(Programs, WireframeAndNormalsAreDrawnWhereTheyAre)
{
    Scene scene = sceneWith({}, "vec3(0.0)");
    scene.model.shape.detail = 4; // An octahedron, with an edge from +z to +x.
    scene.camera.position = {0.3F, 0.4F, 4};
    const auto marked = [&](dvec3 world) {
        const QImage patch =
            render(scene).copy(QRect(pixelOf(scene.camera, size, world) - QPoint(1, 1), QSize(3, 3)));
        QImage black = patch;
        black.fill(Qt::black);
        return meanDifference(patch, black) > 5;
    };
    EXPECT_FALSE(marked({0.5, 0, 0.5}));
    scene.display.wireframe = true;
    EXPECT_TRUE(marked({0.5, 0, 0.5}));
    EXPECT_FALSE(marked({0.33, 0.33, 0.33}));
    EXPECT_FALSE(marked({1.13, 0, 0}));
    scene.display.normals = true;
    EXPECT_TRUE(marked({1.13, 0, 0}));

    // A shader's own normal is shown, not the mesh's.
    scene.shaders[Stage::Vertex] = folder.write(
        "up.vert",
        glsl::readSource({}, standardVertexShader).replace("normalMatrix * normal", "vec3(0, 1, 0)").toUtf8());
    EXPECT_TRUE(marked({1, 0.13, 0}));
    EXPECT_FALSE(marked({1.13, 0, 0}));

    scene.shaders[Stage::Vertex] =
        folder.write("es.vert", "#version 100\nattribute vec3 p; uniform mat4 viewMatrix, projectionMatrix;\n"
                                "void main() { gl_Position = projectionMatrix * viewMatrix * vec4(p, 1.0); }");
    scene.shaders[Stage::Fragment] =
        folder.write("es.frag", "#version 100\nvoid main() { gl_FragColor = vec4(0.0); }");
    EXPECT_TRUE(marked({0.5, 0, 0.5}));
    EXPECT_TRUE(marked({1.13, 0, 0}));
}

TEST_F(Programs, TermsAreShownSideBySide)
{
    Scene scene = awkwardScene("phong");
    const auto only = [&](const QString& term) {
        Scene alone = scene;
        for (const QString& other : QStringList{"Ambient", "Diffuse", "Specular", "Emissive"})
            alone.uniforms["use" + other] = {{term.isEmpty() || term == other ? 1.0 : 0.0}, true};
        return render(alone);
    };
    const std::array expected{only("Ambient"), only("Diffuse"), only("Specular"), only({})};
    scene.display.terms = true;
    const QImage all = render(scene, {2 * size, 0, false});
    for (int i = 0; i < 4; ++i)
        EXPECT_LT(meanDifference(all.copy(QRect({i % 2 * size.width(), i / 2 * size.height()}, size)),
                                 expected[static_cast<size_t>(i)]),
                  0.05)
            << i;
}

} // namespace
} // namespace lambent::test
