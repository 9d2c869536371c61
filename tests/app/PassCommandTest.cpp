#include "Cli.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lambent::test {
namespace {

class PassCommands : public Cli {
protected:
    /// A ball whose red is a fifth, and a pass that multiplies the picture by `factor`.
    void writeScene(const QString& name, const QByteArray& factor, const QByteArray& keys = {}) const
    {
        folder.write(
            name + "/ball.frag",
            "#version 330\nin vec3 worldNormal;\nout vec4 o;\nvoid main() { o = vec4(0.2, 0, 0, 1); }");
        folder.write(name + "/post.frag",
                     "#version 330\nuniform sampler2D sceneColor;\nin vec2 texCoord;\nout vec4 o;\n"
                     "void main() { o = " +
                         factor + " * texture(sceneColor, texCoord); }");
        folder.write(
            name + "/scene.lambent",
            R"({"lambent": 2, "shaders": {"fragment": "ball.frag"}, )" + keys +
                R"("passes": [{"name": "post", "draw": "screen", "shaders": {"fragment": "post.frag"}}]})");
    }

    QJsonObject probed(const QString& options)
    {
        EXPECT_EQ(run("probe a/scene.lambent --size 65x65 --at 32,32 " + options), 0) << err.toStdString();
        return QJsonDocument::fromJson(out.toUtf8()).object();
    }
};

TEST_F(PassCommands, ProbeTakesTheLastPassOrTheOneThatIsNamed)
{
    writeScene("a", "3.0");
    const QJsonObject last = probed("");
    EXPECT_EQ(last["pass"], "post");
    EXPECT_NEAR(last["color"][0].toDouble(), 0.6, 1e-3);
    EXPECT_EQ(last["reads"][0]["pass"], "main");
    EXPECT_EQ(last["reads"][0]["texel"], (QJsonArray{32, 32}));
    for (const char* options : {"--pass main", "--layer 0"})
        EXPECT_NEAR(probed(options).value("color")[0].toDouble(), 0.2, 1e-6) << options;
    EXPECT_EQ(run("probe a/scene.lambent --at 1,1 --pass pots"), 1);
    EXPECT_TRUE(err.contains("post")) << err.toStdString();
    EXPECT_EQ(run("probe a/scene.lambent --invocation 1"), 2);
}

TEST_F(PassCommands, BindingsListsEachProgramAndTheTargetsThatItReads)
{
    writeScene("a", "3.0");
    ASSERT_EQ(run("bindings a/scene.lambent"), 0);
    EXPECT_TRUE(out.section("program\tpasses.post\n", 1).contains("sceneColor\ttarget:sceneColor"))
        << out.toStdString();
}

TEST_F(PassCommands, APackedSceneHoldsEveryPassAndAWebPageRefusesThem)
{
    writeScene("a", "3.0");
    ASSERT_EQ(run("export a/scene.lambent -o packed.lambent"), 0) << err.toStdString();
    EXPECT_EQ(run("export a/scene.lambent -o page.html"), 1);
    EXPECT_TRUE(err.contains("passes")) << err.toStdString();
    writeScene("a", "0.0");
    EXPECT_TRUE(near(rendered("packed.lambent"), {153, 0, 0}));
    EXPECT_TRUE(near(rendered("packed.lambent --set passes.post.enabled=false"), {51, 0, 0}));
}

TEST_F(PassCommands, AnExercisesAnswerCanBeInAPassAndItsHandOutDoesNotHoldIt)
{
    writeScene("task/solution", "3.125");
    writeScene("task", "1.0",
               R"("exercise": {"task": "Brighten it.", "solution": "solution/scene.lambent"}, )");
    writeScene("right", "(25.0 / 8.0)");
    writeScene("wrong", "2.0");
    folder.write("post.frag", folder.read("right/post.frag"));
    ASSERT_EQ(run("export task/scene.lambent -o hand-out.lambent"), 0) << err.toStdString();
    EXPECT_FALSE(folder.read("hand-out.lambent").contains("3.125"));
    for (const QString exercise : {"task/scene.lambent", "hand-out.lambent"}) {
        ASSERT_EQ(run("grade " + exercise + " right wrong post.frag hand-out.lambent"), 0) << err.toStdString();
        for (const char* row : {"\nright,pass", "\nwrong,fail", "\npost.frag,pass", "\nhand-out.lambent,fail"})
            EXPECT_TRUE(out.contains(row)) << out.toStdString();
    }
}

TEST_F(PassCommands, AStudentsPassGetsTheExercisesValuesWhateverItIsCalled)
{
    writeScene("task/solution", "gain");
    const QByteArray shader =
        folder.read("task/solution/post.frag").replace("out vec4", "uniform float gain = 3.0; out vec4");
    writeScene("task", "1.0",
               R"("exercise": {"task": "Brighten it.", "solution": "solution/scene.lambent"}, )");
    writeScene("renamed", "gain");
    writeScene("fixed", "3.0");
    for (const char* file : {"task/solution/post.frag", "renamed/post.frag"})
        folder.write(file, shader);
    folder.write(
        "renamed/scene.lambent",
        folder.read("renamed/scene.lambent")
            .replace(
                R"("passes": [{"name": "post")",
                R"("props": [{}], "passes": [{"name": "mine", "objects": ["props.0"]}, {"name": "other")"));
    ASSERT_EQ(run("export task/scene.lambent -o hand-out.lambent"), 0) << err.toStdString();
    ASSERT_EQ(run("grade hand-out.lambent renamed fixed"), 0) << err.toStdString();
    EXPECT_TRUE(out.contains("\nrenamed,pass") && out.contains("\nfixed,fail")) << out.toStdString();
}

TEST_F(PassCommands, FlattenedGlslGivesEachProgramItsOwnValues)
{
    writeScene(
        "a", "1.0",
        R"("props": [{"material": {"diffuse": [0.125, 0.25, 0.5]}, "shaders": {"fragment": "own.frag"}}], )");
    folder.write("a/own.frag", "#version 330\n#include <lambent/scene.glsl>\nin vec3 worldNormal;\nout vec4 "
                               "o;\nvoid main() { o = vec4(material.diffuse, 1); }");
    ASSERT_EQ(run("export a/scene.lambent -o flat.glsl"), 0) << err.toStdString();
    const QString text = folder.read("flat.glsl");
    EXPECT_TRUE(text.section("defined(PROPS_0_FRAGMENT)", 1).section("#el", 0, 0).contains("0.125, 0.25, 0.5"))
        << text.toStdString();
    for (const char* preset : {"particles", "shadow-mapping", "deferred"})
        EXPECT_EQ(run(QString("export -o flat.glsl ") + preset), 0) << err.toStdString();
}

} // namespace
} // namespace lambent::test
