#include "Cli.h"

#include "analysis/ReferenceCompiler.h"

#include <QDir>
#include <QJsonDocument>
#include <QRegularExpression>

namespace lambent::test {
namespace {

class Exporting : public Cli {
protected:
    QImage pictureOf(const QString& inputs)
    {
        EXPECT_EQ(run("render -o out.png --size 96x64 " + inputs), 0) << err.toStdString();
        return QImage(folder.path("out.png"));
    }

    QList<QImage> framesOf(const QString& video)
    {
        QDir(folder.path("frames")).removeRecursively();
        QDir().mkpath(folder.path("frames"));
        EXPECT_EQ(QProcess::execute("ffmpeg", {"-loglevel", "error", "-i", folder.path(video), "-vsync", "0",
                                               folder.path("frames/%02d.png")}),
                  0);
        QList<QImage> frames;
        for (const QFileInfo& file : QDir(folder.path("frames")).entryInfoList(QDir::Files, QDir::Name))
            frames << QImage(file.filePath());
        return frames;
    }

    /// A scene in `home`, whose include, model and pictures lie in `elsewhere`.
    void writeScatteredScene()
    {
        QImage red(2, 2, QImage::Format_RGB32);
        red.fill(qRgb(255, 51, 0));
        folder.write("elsewhere/common.glsl", "const float gain = 0.8;");
        red.save(folder.path("elsewhere/red.png"));
        folder.write("elsewhere/model/quad.mtl",
                     "newmtl m\nKd 1 1 1\nmap_Kd " + folder.path("elsewhere/red.png").toUtf8() + '\n');
        folder.write("elsewhere/model/quad.obj",
                     "mtllib quad.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
        folder.write("home/a.frag", "#version 330\n#include <lambent/surface.glsl>\n#include \"" +
                                        folder.path("elsewhere/common.glsl").toUtf8() +
                                        "\"\nin vec2 texCoord;\nout vec4 c;\nvoid main() { c = gain * "
                                        "texture(diffuseMap, texCoord); }");
        folder.write(
            "home/a.lambent",
            R"({"lambent": 1, "shaders": {"fragment": "a.frag"}, "model": {"source": "../elsewhere/model/quad.obj"}})");
    }
};

TEST_F(Exporting, APackedSceneNeedsNothingElseAndNamesNoFolder)
{
    writeScatteredScene();
    for (const char* suffix : {"lambent", "html", "gif", "png", "glsl"}) {
        EXPECT_EQ(run(QString("export home/a.lambent -o b.") + suffix), 1);
        EXPECT_TRUE(err.contains("elsewhere/common.glsl") && err.contains("--allow-outside"))
            << err.toStdString();
        EXPECT_EQ(err.contains("elsewhere/red.png"), QString(suffix) != "glsl");
        EXPECT_FALSE(QFile::exists(folder.path(QString("b.") + suffix)));
    }
    for (const char* name : {"b.lambent", "b.html", "b.glsl"}) {
        ASSERT_EQ(run(QString("export home/a.lambent --allow-outside -o ") + name), 0) << err.toStdString();
        EXPECT_FALSE(folder.read(name).contains(folder.path().toUtf8()) ||
                     folder.read(name).contains("elsewhere"))
            << name;
    }
    QDir(folder.path("home")).removeRecursively();
    QDir(folder.path("elsewhere")).removeRecursively();
    EXPECT_TRUE(near(levelsAt(pictureOf("b.lambent"), {48, 32}), {204, 41, 0}));
    EXPECT_EQ(err, "");
    ASSERT_EQ(run("export b.lambent -o c.lambent"), 0) << err.toStdString();
    EXPECT_EQ(folder.read("c.lambent"), folder.read("b.lambent"));
    EXPECT_EQ(run("export b.lambent -o b.lambent"), 1);
}

TEST_F(Exporting, TakesWhatWasPickedButFollowsNoLinkOut)
{
    writeScatteredScene();
    folder.write("home/plain.lambent", R"({"lambent": 1})");
    EXPECT_EQ(
        run("export home/plain.lambent --set textures.diffuseMap.source=../elsewhere/red.png -o b.lambent"), 0)
        << err.toStdString();
    ASSERT_TRUE(QFile::link(folder.path("elsewhere/red.png"), folder.path("home/link.png")));
    folder.write("home/linked.lambent", R"({"lambent": 1, "textures": {"diffuseMap": "link.png"}})");
    EXPECT_EQ(run("export home/linked.lambent -o b.lambent"), 1);
}

TEST_F(Exporting, PresetsLookTheSameWhenPacked)
{
    for (const QString preset : {"tessellated-cube", "ripples", "normal-matrix", "webgl-directional"}) {
        ASSERT_EQ(run("export -o p.lambent " + preset), 0) << err.toStdString();
        EXPECT_FALSE(folder.read("p.lambent").contains(":/"));
        EXPECT_EQ(pictureOf("p.lambent"), pictureOf(preset)) << preset.toStdString();
    }
}

TEST_F(Exporting, APackedSceneWritesNothingOutsideItsFolder)
{
    QDir().mkpath(folder.path("tmp"));
    environment.insert("TMPDIR", folder.path("tmp"));
    for (const QString& name : {QString("../../../../evil"), folder.path("evil"), QString("a/../../evil"),
                                QString("..\\evil"), QString("C:evil"), QString()}) {
        folder.write("bad.lambent",
                     QJsonDocument(QJsonObject{{"lambent", 1}, {"files", QJsonObject{{name, "x"}}}}).toJson());
        EXPECT_EQ(run("check bad.lambent"), 1);
        EXPECT_TRUE(out.contains("inside the scene's folder")) << out.toStdString();
    }
    EXPECT_FALSE(QFile::exists(folder.path("evil")));
    EXPECT_TRUE(QDir(folder.path("tmp")).isEmpty());
}

TEST_F(Exporting, AModelKeepsEachOfTwoTexturesOfOneName)
{
    writeScatteredScene();
    QImage green(4, 4, QImage::Format_RGB32);
    green.fill(Qt::green);
    green.save(folder.path("elsewhere/model/red.png"));
    folder.write("elsewhere/model/quad.obj", "# Made from '/home/me/secret/quad.blend'\n" +
                                                 folder.read("elsewhere/model/quad.obj") +
                                                 "usemtl n\nv 1 1 0\nf 2/1 4/1 3/1\n");
    for (const QString& way : {folder.path("elsewhere/red.png"), QString("../red.png")}) {
        folder.write("elsewhere/model/quad.mtl",
                     "newmtl m\nmap_Kd " + way.toUtf8() + "\nnewmtl n\nmap_Kd red.png\n");
        ASSERT_EQ(run("export home/a.lambent --allow-outside -o b.lambent"), 0);
        EXPECT_EQ(pictureOf("b.lambent"), pictureOf("home/a.lambent"));
        EXPECT_FALSE(folder.read("b.lambent").contains("secret"));
    }
}

TEST_F(Exporting, APictureNeverReplacesATextureUnderAnyName)
{
    ASSERT_EQ(run("render unlit -o skin.png --size 8x8"), 0);
    const QByteArray skin = folder.read("skin.png");
    ASSERT_TRUE(QFile::link(folder.path("skin.png"), folder.path("link.png")));
    EXPECT_EQ(run("export phong --set textures.diffuseMap.source=skin.png -o link.png"), 1);
    EXPECT_TRUE(err.contains("would replace one of its own sources"));
    EXPECT_EQ(folder.read("skin.png"), skin);
}

TEST_F(Exporting, AHandOutNeitherReplacesNorCarriesTheSolutionAndVariesItsUniforms)
{
    const QByteArray head = "#version 330\nuniform vec3 tint = vec3(0.8, 0.4, 0.2);\nout vec4 c;\n";
    folder.write("sol.frag", head + "void main() { c = vec4(tint, 1); }");
    folder.write("fixed.frag", head + "void main() { c = vec4(0.8, 0.4, 0.2, 1); }");
    folder.write("sol.lambent", R"({"lambent": 1, "shaders": {"fragment": "sol.frag"}})");
    folder.write(
        "ex.lambent",
        R"({"lambent": 1, "shaders": {"fragment": "ex.frag"}, "exercise": {"solution": "sol.lambent"}})");
    folder.write("ex.frag", head + "#if 0\n#include \"sol.frag\"\n#endif\nvoid main() { c = vec4(1); }");
    EXPECT_EQ(run("export ex.lambent -o out.lambent"), 1);
    EXPECT_TRUE(err.contains("part of the solution"));
    folder.write("ex.frag", head + "void main() { c = ; }");
    EXPECT_EQ(run("export ex.lambent -o sol.lambent"), 1);
    ASSERT_EQ(run("export ex.lambent -o out.lambent"), 0);
    ASSERT_EQ(run("grade out.lambent sol.frag fixed.frag"), 0);
    EXPECT_TRUE(out.contains("sol.frag,pass") && out.contains("With other values")) << out.toStdString();
}

TEST_F(Exporting, FlattenedGlslDrawsThePictureWithoutTheScene)
{
    const QString scene = "phong --set floor=false --set uniforms.highlight=1 --set material.shininess=9 --set "
                          "lights.0.shadow=false --set display={}";
    ASSERT_EQ(run("export -o flat.glsl --size 96x64 " + scene), 0) << err.toStdString();
    const QByteArray flat = folder.read("flat.glsl");
    EXPECT_TRUE(flat.contains("uniform int highlight = 1;  // @choice") && !flat.contains("#include") &&
                !flat.contains("mappedNormal"));
    // As constants, nothing can be fed to them.
    QByteArray fixed = QString(flat).replace(QRegularExpression("\nuniform (?!sampler)"), "\nconst ").toUtf8();
    folder.write("flat.frag", fixed);
    folder.write("flat.vert", fixed.replace("core\n", "core\n#define VERTEX\n"));
    EXPECT_EQ(refusalOfReference(Stage::Fragment, flat), "");
    EXPECT_LT(meanDifference(
                  pictureOf("flat.vert flat.frag --set lights=[] --set display={} --set model.source=sphere"),
                  pictureOf(scene)),
              0.05);

    for (const char* preset : {"tessellated-cube", "ripples", "webgl-directional", "pbr"}) {
        ASSERT_EQ(run(QString("export -o flat.glsl ") + preset), 0) << err.toStdString();
        for (const auto& [stage, macro] :
             {std::pair(Stage::Vertex, "VERTEX"), {Stage::Fragment, "PASS_1"}, {Stage::Fragment, "NONE"}})
            EXPECT_EQ(
                refusalOfReference(
                    stage,
                    folder.read("flat.glsl").replace("core\n", QByteArray("core\n#define ") + macro + '\n')),
                "")
                << preset;
    }
}

TEST_F(Exporting, AVideoHasTheFramesOfItsTimes)
{
    folder.write(
        "t.frag",
        "#version 330\nuniform float time;\nout vec4 c;\nvoid main() { c = vec4(time / 5.0, 0.6, 0.2, 1); }");
    for (const char* video : {"a.mp4", "a.gif"}) {
        ASSERT_EQ(run(QString("export t.frag --size 65x33 --time 1 --duration 2 --fps 2 -o ") + video), 0)
            << err.toStdString();
        const QList<QImage> frames = framesOf(video);
        ASSERT_EQ(frames.size(), 4);
        for (int frame = 0; frame < 4; ++frame)
            EXPECT_TRUE(near(levelsAt(frames[frame], {20, 10}), {51 + 25.5 * frame, 153, 51}, 4))
                << video << frame;
    }
    ASSERT_EQ(run("export lambert --size 96x64 --duration 1 --fps 4 --turntable -o turn.gif"), 0);
    const QImage halfway = framesOf("turn.gif").value(2);
    EXPECT_LT(meanDifference(halfway, pictureOf("lambert --set camera.position=[0,1.5,-5]")), 2);

    folder.write("kept.mp4", "old");
    environment.insert("PATH", folder.path());
    EXPECT_EQ(run("export lambert -o kept.mp4"), 1);
    EXPECT_TRUE(err.contains("ffmpeg, which is not installed"));
    EXPECT_EQ(folder.read("kept.mp4"), "old");
    for (const char* arguments : {"-o a.txt", "-o a.png --fps 3", "-o a.gif --fps 0", "-o a.gif --duration x"})
        EXPECT_EQ(run(QString("export lambert ") + arguments), 2) << arguments;
}

TEST_F(Exporting, AWebPageRefusesByName)
{
    for (const auto& [inputs, name] : {std::pair("phong", "shadows (lights.0.shadow)"),
                                       {"baked", "baking"},
                                       {"pbr", "convolved environment"},
                                       {"ripples", "buffers"},
                                       {"geometry-lighting", "geometry stage"},
                                       {"tessellated-cube", "tessellation"},
                                       {"lambert --set display.wireframe=true", "wireframe"}}) {
        EXPECT_EQ(run(QString("export -o a.html ") + inputs), 1);
        EXPECT_TRUE(err.contains(name)) << err.toStdString();
    }
    folder.write("a.frag",
                 "#version 400\nout vec4 c;\nvoid main() {\nc = vec4(bitCount(int(gl_FragCoord.x)));\n}");
    EXPECT_EQ(run("export a.frag -o a.html"), 1);
    EXPECT_TRUE(err.contains("a.frag:4:") && err.contains("bitCount")) << err.toStdString();
    EXPECT_FALSE(QFile::exists(folder.path("a.html")));
}

TEST_F(Exporting, RenderNeverReplacesATextureOfTheSceneOrOfItsModel)
{
    writeScatteredScene();
    ASSERT_EQ(run("render unlit -o wood.png --size 8x8"), 0);
    folder.write("scene.lambent", R"({"lambent": 1, "textures": {"diffuseMap": "wood.png"}})");
    for (const auto& [scene, picture] :
         {std::pair<QString, QString>("scene.lambent", "wood.png"), {"home/a.lambent", "elsewhere/red.png"}}) {
        const QByteArray before = folder.read(picture);
        EXPECT_EQ(run({"render", scene, "-o", picture}), 1);
        EXPECT_TRUE(err.contains("would replace one of its own sources")) << err.toStdString();
        EXPECT_EQ(folder.read(picture), before);
    }
}

TEST_F(Exporting, FlattenedGlslKeepsEveryDigit)
{
    folder.write("a.frag", "#version 330\nuniform uint mask = 4294967295u;\nuniform int least = "
                           "-2147483647;\nuniform float odd = 16777215.0;\n"
                           "out vec4 c;\nvoid main() { c = vec4(mask, least, odd, 1); }");
    ASSERT_EQ(run("export a.frag -o flat.glsl"), 0) << err.toStdString();
    for (const char* line : {"mask = 4294967295u;", "least = -2147483647;", "odd = 16777215.0;"})
        EXPECT_TRUE(folder.read("flat.glsl").contains(line)) << folder.read("flat.glsl").toStdString();
}

} // namespace
} // namespace lambent::test
