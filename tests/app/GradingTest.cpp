#include "Cli.h"

#include "syntax/Sources.h"

#include <QDir>

#include <csignal>

namespace lambent::test {
namespace {

class Grading : public Cli {
protected:
    static QByteArray fileOf(const char* name)
    {
        return glsl::readSource({}, QString(exerciseFolder) + "/sunlight/" + name).toUtf8();
    }

    /// By the first cell, as it is written.
    QString rowOf(const QString& file) const
    {
        for (const QString& row : out.split('\n'))
            if (row.startsWith(file + ','))
                return row.mid(file.size() + 1);
        return "no row in " + out + err;
    }

    const QByteArray right = fileOf("solution.frag");
};

TEST_F(Grading, GivesEachSubmissionItsRowWhateverTheOthersDo)
{
    folder.write("right.frag", "\xEF\xBB\xBF" + QByteArray(right).replace("\n", "\r\n"));
    folder.write("wrong.frag", fileOf("sunlight.frag"));
    folder.write("broken.frag", QByteArray(right).replace("0.0);", "0.0)"));
    folder.write("endless.frag",
                 QByteArray(right).replace("float facing", "while (N.x < 2.0) N = N.yzx; float facing"));
    folder.write("anna/sunlight.frag", right);
    folder.write("damaged.lambent", "{");
    folder.write("=cmd|' x'!A1.frag", right);
    ASSERT_EQ(run("export exercise-sunlight -o hand-out.lambent"), 0) << err.toStdString();
    ASSERT_EQ(run("export hand-out.lambent right.frag -o hand-in.lambent"), 0) << err.toStdString();
    EXPECT_FALSE(folder.read("hand-out.lambent").contains("float facing") ||
                 folder.read("hand-out.lambent").contains("solution"));

    for (const char* exercise : {"exercise-sunlight", "hand-out.lambent"}) {
        ASSERT_EQ(run({"grade", exercise, "broken.frag", "endless.frag", "right.frag", "wrong.frag", "anna",
                       "missing.frag", "damaged.lambent", "hand-in.lambent", "hand-out.lambent",
                       "=cmd|' x'!A1.frag"}),
                  0)
            << err.toStdString();
        EXPECT_EQ(out.count('\n'), 11);
        EXPECT_TRUE(out.startsWith("file,result,error,problem\nbroken.frag,"));
        for (const char* file : {"right.frag", "anna", "hand-in.lambent", "'=cmd|' x'!A1.frag"})
            EXPECT_EQ(rowOf(file), "pass,0.00,");
        for (const auto& [file, says] : {std::pair("broken.frag", "fail,,\"broken.frag, line 12: a semicolon"),
                                         {"endless.frag", "line 12"},
                                         {"wrong.frag", "too dark"},
                                         {"hand-out.lambent", "too dark"},
                                         {"missing.frag", "no such file"},
                                         {"damaged.lambent", "not valid JSON"}})
            EXPECT_TRUE(rowOf(file).startsWith("fail,") && rowOf(file).contains(says))
                << rowOf(file).toStdString();
        EXPECT_EQ(err, "");
    }
    EXPECT_EQ(run("grade phong right.frag"), 1);
    EXPECT_EQ(run("grade exercise-sunlight"), 2);
}

TEST_F(Grading, ASubmissionReadsOnlyItsOwnFolder)
{
    const QString secret = folder.write("teacher/secret.frag", right);
    folder.write("a/up.frag", "#include \"../teacher/secret.frag\"");
    folder.write("a/absolute.frag", "#include \"" + secret.toUtf8() + '"');
    folder.write("a/linked.frag", "#include \"link.glsl\"");
    folder.write("a/built-in.frag", "#include <lambent/../../examples/exercises/sunlight/solution.frag>");
    folder.write("a/scene.lambent", R"({"lambent": 1, "shaders": {"fragment": "../teacher/secret.frag"}})");
    folder.write("b/own.frag", "#include \"parts/all.glsl\"");
    folder.write("b/parts/all.glsl", right);
    ASSERT_TRUE(QFile::link(secret, folder.path("a/link.glsl")));
    const QStringList cheats{"a/up.frag",   "a/absolute.frag", "a/linked.frag",
                             "a/link.glsl", "a/built-in.frag", "a/scene.lambent"};
    ASSERT_EQ(run(QStringList{"grade", "exercise-sunlight", "b"} + cheats), 0);
    EXPECT_EQ(rowOf("b"), "pass,0.00,");
    for (const QString& cheat : cheats)
        EXPECT_TRUE(rowOf(cheat).startsWith("fail,,") && rowOf(cheat).contains("outside"))
            << rowOf(cheat).toStdString();
}

TEST_F(Grading, ASceneCannotNameAnotherSubmissionAsItsOwnShader)
{
    folder.write("work-2.frag", right);
    folder.write("work.lambent", R"({"lambent": 1, "shaders": {"fragment": "work-2.frag"}})");
    ASSERT_EQ(run("grade exercise-sunlight work.lambent work-2.frag"), 0);
    EXPECT_TRUE(rowOf("work.lambent").startsWith("fail,,") && rowOf("work-2.frag").startsWith("pass"));
}

TEST_F(Grading, AFolderMayHaveAnySuffixThatLambentOpens)
{
    folder.write("anna/sun.fragmentshader", right);
    ASSERT_EQ(run("grade exercise-sunlight anna"), 0);
    EXPECT_EQ(rowOf("anna"), "pass,0.00,");
}

TEST_F(Grading, ACrashFailsOnlyItsOwnSubmission)
{
    folder.write("first.frag",
                 QByteArray(right).replace(
                     "float facing", "for (int i = 0; i < 9000; ++i) N += 1e-9 * sin(N.yzx); float facing"));
    folder.write("second.frag", right);
    QProcess grader;
    grader.setProcessEnvironment(environment);
    grader.setWorkingDirectory(folder.path());
    grader.start(LAMBENT_PROGRAM, {"grade", "exercise-sunlight", "first.frag", "second.frag"});
    ASSERT_TRUE(grader.waitForStarted());
    QByteArray victim;
    while (victim.isEmpty() && !grader.waitForFinished(5)) {
        const QDir threads(QString("/proc/%1/task").arg(grader.processId()));
        for (const QString& thread : threads.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            QFile children(threads.filePath(thread + "/children"));
            for (const QByteArray& child :
                 children.open(QIODevice::ReadOnly) ? children.readAll().split(' ') : QByteArrayList())
                if (QFile line("/proc/" + child + "/cmdline");
                    line.open(QIODevice::ReadOnly) && line.readAll().contains(QByteArray("first.frag").toHex()))
                    victim = child;
        }
    }
    ASSERT_FALSE(victim.isEmpty());
    kill(victim.toInt(), SIGKILL);
    grader.waitForFinished(-1);
    out = grader.readAllStandardOutput();
    EXPECT_EQ(rowOf("first.frag"), "fail,,checking it crashed");
    EXPECT_EQ(rowOf("second.frag"), "pass,0.00,");
}

TEST_F(Grading, ALooseSubmissionReadsOnlyWhatItHandedIn)
{
    const auto sceneOf = [](const QByteArray& shader) {
        return R"({"lambent": 1, "shaders": {"fragment": ")" + shader + "\"}}";
    };
    folder.write("class/ann.frag", right);
    folder.write("class/ann.lambent", sceneOf("ann.frag"));
    folder.write("class/bob/sunlight.frag", right);
    folder.write("class/beside.frag", "#include \"ann.frag\"");
    folder.write("class/below.frag", "#include \"bob/sunlight.frag\"");
    folder.write("class/searched.frag", "#include \"class/ann.frag\"");
    folder.write("class/named.lambent", sceneOf("ann.frag"));
    folder.write("class/preset.lambent", sceneOf(":/examples/presets/diffuse.frag"));
    ASSERT_TRUE(QFile::link(folder.path("class/ann.frag"), folder.path("class/linked.frag")));
    const QStringList cheats{"class/beside.frag",   "class/below.frag",     "class/searched.frag",
                             "class/named.lambent", "class/preset.lambent", "class/linked.frag"};
    ASSERT_EQ(run(QStringList{"grade", "exercise-sunlight", "-I", ".", "class/ann.frag", "class/ann.lambent"} +
                  cheats),
              0);
    EXPECT_EQ(rowOf("class/ann.frag"), "pass,0.00,");
    EXPECT_EQ(rowOf("class/ann.lambent"), "pass,0.00,");
    for (const QString& cheat : cheats)
        EXPECT_TRUE(rowOf(cheat).startsWith("fail,,") && rowOf(cheat).contains("outside"))
            << rowOf(cheat).toStdString();
}

} // namespace
} // namespace lambent::test
