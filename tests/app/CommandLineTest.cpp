#include "Cli.h"

#include "scene/Presets.h"
#include "support/Rendering.h"

#include <QDir>
#include <QJsonDocument>
#include <QProcess>

namespace lambent::test {
namespace {

TEST_F(Cli, ListsPresetsHelpAndVersion)
{
    EXPECT_EQ(run("presets"), 0);
    EXPECT_TRUE(out.contains("\nphong\tPhong\n"));
    EXPECT_EQ(run("--help"), 0);
    EXPECT_TRUE(out.contains("lambent render INPUT..."));
    EXPECT_EQ(run("--version"), 0);
    EXPECT_TRUE(out.startsWith("Lambent 0."));
}

TEST_F(Cli, WithoutADisplayPointsToRender)
{
    EXPECT_EQ(run(""), 3);
    EXPECT_TRUE(err.contains("no display") && err.contains("lambent render"));
}

TEST_F(Cli, FindsIncludesInGivenFoldersAndThoseOfThePreferences)
{
    folder.write(
        "a.frag",
        "#version 330\n#include \"kit/red.glsl\"\nout vec4 c;\nvoid main() { c = vec4(red, 0, 0, 1); }");
    folder.write("one/kit/red.glsl", "const float red = 0.2;");
    folder.write("two/kit/red.glsl", "const float red = 0.4;");
    EXPECT_EQ(run("check a.frag"), 1);
    EXPECT_EQ(run("check a.frag -I none"), 2);
    environment.insert("XDG_CONFIG_HOME", folder.path("config"));
    folder.write("config/lambent/settings.ini", "includeFolders=" + folder.path("two").toUtf8());
    EXPECT_TRUE(near(rendered("a.frag"), {102, 0, 0}));
    EXPECT_TRUE(near(rendered("a.frag -I one"), {51, 0, 0}));
    EXPECT_TRUE(near(rendered("a.frag --include one/kit"), {51, 0, 0}));
}

TEST_F(Cli, WrongUsageIsStatus2)
{
    for (const char* arguments :
         {"render phong", "render -o a.png", "render phong -o a.png --size 12", "check phong --set floor",
          "--bogus", "presets phong", "check phong --time 1"}) {
        EXPECT_EQ(run(arguments), 2) << arguments;
        EXPECT_TRUE(out.isEmpty() && !err.isEmpty()) << arguments;
    }
}

TEST_F(Cli, RendersWithSettingsInAnyLocale)
{
    environment.insert("LC_ALL", "de_DE.UTF-8");
    EXPECT_TRUE(
        near(rendered("unlit --set material.diffuse=[0.2,0.4,0.6] --set display.srgb=false"), {51, 102, 153}));
    EXPECT_EQ(QImage(folder.path("out.png")).size(), QSize(65, 65));
    EXPECT_EQ(out + err, "");
}

TEST_F(Cli, PairsALoneFragmentShader)
{
    const QByteArray head = "#version 330 core\nout vec4 c;\n";
    folder.write("full.frag", head + "uniform float time;\nvoid main() { c = vec4(time); }");
    EXPECT_TRUE(near(rendered("full.frag --time 0.2", {0, 0}), dvec3(51)));

    folder.write("lit.FS", head + "in vec3 worldNormal;\nvoid main() { c = vec4(0.4 * length(worldNormal)); }");
    EXPECT_TRUE(near(rendered("lit.FS"), dvec3(102)));
    EXPECT_TRUE(near(rendered("lit.FS", {0, 0}), dvec3(0)));
    EXPECT_TRUE(near(rendered("phong lit.FS"), dvec3(170))); // The preset encodes.

    folder.write("lit.vs", "#version 330 core\nin vec3 p;\nout vec3 worldNormal;\nvoid main() { worldNormal = "
                           "vec3(2, 0, 0); gl_Position = vec4(0.5 * p, 1); }");
    EXPECT_TRUE(near(rendered("lit.FS"), dvec3(204)));
}

TEST_F(Cli, AModelAfterASceneResetsTheTransform)
{
    folder.write("square.obj", "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n");
    folder.write(
        "far.lambent",
        R"({"lambent": 1, "model": {"position": [90, 0, 0]}, "lights": [], "ambient": {"color": [0, 0, 0]}, "material": {"emissive": [0, 1, 0]}})");
    EXPECT_TRUE(near(rendered("far.lambent"), dvec3(0)));
    EXPECT_TRUE(near(rendered("far.lambent square.obj"), {0, 255, 0}));
}

TEST_F(Cli, CheckPrintsFindingsOnStandardOutput)
{
    folder.write("bad.frag", "#version 330 core\nout vec4 c;\nvoid main() { c = tint; }");
    EXPECT_EQ(run("check bad.frag"), 1);
    EXPECT_TRUE(out.startsWith("bad.frag:3:19: error: ") && out.endsWith(" [compile]\n")) << out.toStdString();

    EXPECT_EQ(run("check phong --strict"), 0);
    EXPECT_EQ(out, "");
    for (const QString& setting :
         QStringList{"fog=1", "uniforms.typo=1", "uniforms.highlight=3", "uniforms.highlight=[1,2]"}) {
        EXPECT_EQ(run("check phong --set " + setting), 0);
        EXPECT_TRUE(out.contains("warning: "));
        EXPECT_EQ(run("check phong --strict --set " + setting), 1);
    }
}

TEST_F(Cli, FaultyInputIsNamedAndSpoilsNoFile)
{
    folder.write("out.png", "earlier");
    folder.write("bad.lambent", "{");
    folder.write("notes.doc", "");
    folder.write("empty.frag", "");
    folder.write("other.frag", "");
    for (const auto& [input, named] : {std::pair("gone.frag", "gone.frag"),
                                       {"phnog", "phnog"},
                                       {"bad.lambent", "bad.lambent:1:"},
                                       {"notes.doc", "notes.doc"},
                                       {"empty.frag", "empty.frag"},
                                       {"empty.frag other.frag", "already fills"},
                                       {"phong --set model.source=gone.obj", "gone.obj"},
                                       {"phong --size 16385x2", "16384"}}) {
        EXPECT_EQ(run(QString("render -o out.png ") + input), 1) << input;
        EXPECT_TRUE(err.contains(named)) << err.toStdString();
        EXPECT_EQ(folder.read("out.png"), "earlier");
    }
    EXPECT_EQ(run("render unlit --size 8x8 -o nowhere/out.png"), 1);
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files).size(), 5);
}

TEST_F(Cli, AnEndlessLoopIsAnErrorAndLeavesNoPicture)
{
    folder.write("spin.frag", "#version 330 core\nout vec4 c;\nvoid main() {\n    c = gl_FragCoord;\n"
                              "    for (float i = 0.0; i < 1.0; i + 0.01) c = sin(c);\n}");
    EXPECT_EQ(run("render spin.frag -o out.png --size 1280x720"), 1);
    EXPECT_TRUE(err.startsWith("spin.frag:5:5: error: ") && err.endsWith(" [endless-loop]\n"))
        << err.toStdString();
    EXPECT_FALSE(QFile::exists(folder.path("out.png")));
    EXPECT_EQ(run("check spin.frag"), 1);
    EXPECT_TRUE(out.endsWith(" [endless-loop]\n"));
}

TEST_F(Cli, TakesShadersUnderEveryUsualName)
{
    const QByteArray vertex = "#version 330 core\nin vec3 position;\nout float level;\n"
                              "void main() { level = 0.4; gl_Position = vec4(0.5 * position, 1); }";
    const QByteArray fragment =
        "#version 330 core\nin float level;\nout vec4 c;\nvoid main() { c = vec4(level); }";
    for (const auto& [first, second] : {std::pair("a.VERT", "a.Frag"),
                                        {"b.Vs", "b.fS"},
                                        {"c.VSH", "c.fsh"},
                                        {"d.VertexShader", "d.FRAGMENTSHADER"},
                                        {"e1.GLSL", "e2.glsl"},
                                        {"f1.txt", "f2.TXT"}}) {
        folder.write(first, vertex);
        folder.write(second, fragment);
        EXPECT_TRUE(near(rendered(QString("%1 %2").arg(second, first)), dvec3(102))) << first;
    }
    for (const auto& [preset, suffix] : {std::pair<QString, QString>("geometry-lighting", "geom"),
                                         {"tessellated-cube", "tesc"},
                                         {"tessellated-cube", "tese"}}) {
        const QFileInfo original(readPreset(preset).shaders[Stage::Vertex]);
        QFile::copy(original.path() + "/shade.glsl", folder.path("shade.glsl"));
        const dvec3 expected = rendered(preset);
        for (const QString& name : {"stage." + suffix.toUpper(), suffix + ".txt"}) {
            ASSERT_TRUE(QFile::copy(original.path() + '/' + preset + '.' + suffix, folder.path(name)));
            EXPECT_TRUE(near(rendered(preset + ' ' + name), expected, 0)) << name.toStdString();
        }
    }
}

TEST_F(Cli, ProbePrintsTheValuesOfAPixel)
{
    folder.write("sketch.frag", "void mainImage(out vec4 color, in vec2 at)\n{\n    vec2 uv = at / "
                                "iResolution.xy;\n    color = vec4(uv, iTime, 1);\n}\n");
    ASSERT_EQ(run("probe sketch.frag --size 4x2 --at 0,0 --time 3"), 0) << err.toStdString();
    EXPECT_EQ(QJsonDocument::fromJson(out.toUtf8()),
              QJsonDocument::fromJson(R"({"color": [0.125, 0.75, 3, 1], "hit": true, "values": [
        {"file": "sketch.frag", "line": 3, "name": "uv", "value": [0.125, 0.75]},
        {"file": "sketch.frag", "line": 4, "name": "color", "value": [0.125, 0.75, 3, 1]}]})"))
        << out.toStdString();
    for (const char* wrong : {"", " --at 4", " --at 1280,0", " --at -1,0", " --at a,b"})
        EXPECT_EQ(run(QString("probe phong") + wrong), 2) << wrong;
}

TEST_F(Cli, CheckNamesAMistakeInLighting)
{
    EXPECT_EQ(run("check negative-light"), 0);
    EXPECT_TRUE(out.endsWith("[negative-light]\n"));
    EXPECT_EQ(run("check --strict negative-light"), 1);
}

TEST_F(Cli, EveryPresetButComputeRendersOnOpenGl41)
{
    limitDriverTo("4.1", "410");
    for (const Preset& preset : listPresets()) {
        const int status = run("render -o out.png --size 288x216 " + preset.id);
        if (std::ranges::count(readPreset(preset.id).passes, Draw::Compute, &Pass::draw) > 0) {
            EXPECT_EQ(status, 1);
            EXPECT_TRUE(err.contains("a compute pass needs OpenGL 4.3, and this driver has GLSL 4.10"));
            continue;
        }
        ASSERT_EQ(status, 0) << err.toStdString();
        EXPECT_EQ(err, "");
        EXPECT_LT(meanDifference(QImage(folder.path("out.png")), QImage(thumbnailPath(preset.id))), 8)
            << preset.id.toStdString();
    }
    folder.write("new.frag", "#version 430\nvoid main() {}");
    EXPECT_EQ(run("check new.frag"), 1);
    EXPECT_TRUE(out.contains("asks for GLSL 4.30, and this driver goes up to 4.10"));
}

TEST_F(Cli, SaysWhenTheDriverIsTooOld)
{
    limitDriverTo("3.3", "330");
    EXPECT_EQ(run("check pbr"), 0);
    EXPECT_EQ(run("check tessellated-cube"), 1);
    EXPECT_TRUE(out.contains("tessellation needs OpenGL 4.0"));
    limitDriverTo("3.1", "140");
    EXPECT_EQ(run("check phong"), 3);
}

TEST_F(Cli, ALongChainOfValuesDoesNotOverflowTheCompilersStack)
{
    // Mesa recurses once for each of these. A small stack lets a shorter and quicker shader overflow it.
    folder.write("long.frag",
                 "#version 330\nuniform float y = 1.0;\nout vec4 c;\nvoid main() { float x = -0.2 * y;\n" +
                     QByteArray("x = abs(x) * y;\n").repeated(6000) + "c = vec4(x); }");
    QProcess shell;
    environment.insert("MESA_SHADER_CACHE_DISABLE", "true");
    shell.setProcessEnvironment(environment);
    shell.setWorkingDirectory(folder.path());
    shell.start(
        "sh", {"-c", R"(ulimit -s 800 && exec "$0" render long.frag -o out.png --size 4x4)", LAMBENT_PROGRAM});
    shell.waitForFinished(-1);
    ASSERT_EQ(shell.exitStatus(), QProcess::NormalExit);
    EXPECT_EQ(QImage(folder.path("out.png")).pixelColor(1, 1).red(), 51);
}

} // namespace
} // namespace lambent::test
