#include "Cli.h"

#include "linking/ProgramSource.h"
#include "syntax/StageInterface.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lambent::test {
namespace {

class LaterStages : public Cli {
protected:
    /// Writes Lambent's own templates for those stages, and returns their names.
    QString withTemplates(const std::vector<Stage>& stages)
    {
        ShaderPaths paths;
        paths[Stage::Vertex] = standardVertexShader;
        QString names;
        for (Stage before = Stage::Vertex; const Stage stage : stages) {
            const glsl::ProgramSource program = glsl::analyzeProgram({paths}, {}, {});
            const QString name = QString("through.") + infoOf(stage).suffix;
            paths[stage] = folder.write(
                name, glsl::passThroughStage(stage, program.stages[before]->unit, before).toUtf8());
            names += ' ' + name;
            before = stage;
        }
        return names;
    }
};

TEST_F(LaterStages, TheProbeAndTheChecksWorkBehindThem)
{
    using enum Stage;
    folder.write("a.frag", "#version 330\n#include <lambent/lights.glsl>\nin vec3 worldPosition;\nin vec3 "
                           "worldNormal;\nout vec4 c;\nvoid main() {\n"
                           "float depth = worldPosition.z;\nc = vec4(dot(normalize(worldNormal), "
                           "toLight(lights[0], worldPosition)) * lights[0].color, 1);\n}");
    for (const auto& stages : {std::vector{Geometry}, std::vector{TessControl, TessEvaluation},
                               std::vector{TessControl, TessEvaluation, Geometry}}) {
        const QString inputs =
            "a.frag" + withTemplates(stages) +
            R"( --set model.source=cube --set camera.position=[0,0,4] --set lights=[{"position":[0,4,3.75]}])";
        ASSERT_EQ(run("probe --size 33x33 --at 16,16 " + inputs), 0) << err.toStdString();
        const QJsonDocument probed = QJsonDocument::fromJson(out.toUtf8());
        // The cube's face is at 0.75, and the light is 4 up and 3 out from there.
        EXPECT_EQ(probed["values"][0]["name"], "depth");
        EXPECT_NEAR(probed["values"][0]["value"].toDouble(), 0.75, 1e-4);
        EXPECT_NEAR(probed["color"][0].toDouble(), 0.6, 1e-3);
        EXPECT_EQ(probed["vertices"].toArray().size(), 3);
        run("check " + inputs);
        EXPECT_TRUE(out.contains("[negative-light]") && !out.contains("[unchecked]")) << out.toStdString();
    }
}

TEST_F(LaterStages, TheChecksFollowASurfaceThatIsMovedOrSayThatTheyCannot)
{
    folder.write("a.vert", "#version 330\nin vec3 position; in vec3 normal; uniform mat4 mvp; out vec3 given;\n"
                           "void main() { given = normal; gl_Position = mvp * vec4(position, 1); }");
    folder.write("a.frag", "#version 330\nin vec3 n; uniform vec3 lightDirection; out vec4 c;\n"
                           "void main() { c = vec4(max(dot(n, normalize(lightDirection)), 0.0)); }");
    for (const auto& [shift, code] : {std::pair("0.5", "[unnormalized]"), {"50.0", "[unchecked]"}}) {
        folder.write(
            "a.geom",
            QByteArray(
                "#version 330\nlayout(triangles) in; layout(triangle_strip, max_vertices = 3) out;\n"
                "in vec3 given[]; out vec3 n;\nvoid main() { for (int i = 0; i < 3; ++i) { n = given[i];\n"
                "gl_Position = gl_in[i].gl_Position + vec4(SHIFT, 0, 0, 0); EmitVertex(); } }")
                .replace("SHIFT", shift));
        run("check a.vert a.geom a.frag");
        EXPECT_TRUE(out.contains(code)) << out.toStdString();
    }
}

using Channels = Cli;

TEST_F(Channels, FollowTheSettingsOfADesktopEditor)
{
    QImage picture(2, 1, QImage::Format_RGB32);
    picture.setPixel(0, 0, qRgb(200, 0, 0));
    picture.setPixel(1, 0, qRgb(0, 200, 0));
    picture.save(folder.path("two.png"));
    const auto sampled = [this](const QByteArray& setting, const QByteArray& x) {
        folder.write("a.glsl", "#iChannel0 \"file://two.png\"\n" + setting +
                                   "\nvoid mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, vec2(" + x +
                                   ", 0.5)); }");
        return rendered("a.glsl");
    };
    EXPECT_TRUE(near(sampled({}, "1.25"), {200, 0, 0}));
    EXPECT_TRUE(near(sampled("#iChannel0::WrapMode \"Clamp\"", "1.25"), {0, 200, 0}));
    EXPECT_TRUE(near(sampled("#iChannel0::WrapMode \"Mirror\"", "1.75"), {200, 0, 0}));
    EXPECT_TRUE(near(sampled("#iChannel0::MinFilter \"Nearest\"", "0.45"), {120, 80, 0}));
    EXPECT_TRUE(near(sampled("#iChannel0::MagFilter \"Nearest\"\n#iChannel0::MinFilter \"Linear\"", "0.45"),
                     {200, 0, 0}));
    EXPECT_EQ(err, "");
    sampled("#iChannel0::Type \"CubeMap\"", "0.5");
    EXPECT_TRUE(err.contains("iChannel0::Type \"CubeMap\" is not used")) << err.toStdString();
}

} // namespace
} // namespace lambent::test
