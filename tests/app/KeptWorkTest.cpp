#include "Coder.h"

#include "document/Edits.h"
#include "document/Saving.h"
#include "panels/VersionStrip.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDir>
#include <QJsonDocument>

// What the user has typed stays within reach, whatever they open, save or undo.

namespace lambent::test {
namespace {

constexpr QByteArrayView triangle = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";

QByteArray shaderOf(const QByteArray& color, const QByteArray& lines = {})
{
    return "#version 330\n" + lines + "\nout vec4 c;\nvoid main() { c = vec4(" + color + ", 1); }\n";
}

class KeptWork : public Coder {
protected:
    QString writePacked(const QByteArray& keys, const QJsonObject& files) const
    {
        return folder.write("packed.lambent", R"({"lambent": 1, "shaders": {"fragment": "a.frag"}, )" + keys +
                                                  R"("files": )" + QJsonDocument(files).toJson() + '}');
    }

    /// A lesson of one step, whose shader draws `color`.
    QString writeLesson(const QString& path, const QByteArray& title, const QByteArray& color) const
    {
        folder.write(folderOf(path) + "/a.frag", shaderOf(color));
        folder.write(folderOf(path) + "/a.lambent", R"({"lambent": 1, "shaders": {"fragment": "a.frag"}})");
        return folder.write(path, "# " + title + "\n## Try it\n```lambent\nscene: a.lambent\n```\nAbout " +
                                      title + ".\n");
    }

    void note(const QString& words) const
    {
        editor().setFocus();
        editor().moveCursor(QTextCursor::End);
        type("// " + words);
    }

    bool hasNote(const QString& words) const { return editor().toPlainText().contains(words); }

    void restart(const QStringList& inputs)
    {
        ASSERT_TRUE(window->close());
        start(inputs);
    }

    /// Counted from the newest.
    void clickVersion(int row) const
    {
        auto* strip = window->findChild<VersionStrip*>();
        strip->show();
        ASSERT_LT(row, strip->count());
        Q_EMIT strip->itemClicked(strip->item(row));
    }
};

TEST_F(KeptWork, APackedSceneGetsAnIncludeBackOnUndo)
{
    start({writePacked({}, {{"a.frag", shaderOf("GREEN", "#include \"green.glsl\"").constData()},
                            {"green.glsl", "#define GREEN 0, 1, 0"}})});
    replace("#include", "#define GREEN 1, 0, 0 //");
    ASSERT_TRUE(shows({255, 0, 0}));
    press("Ctrl+S");
    ASSERT_FALSE(folder.read("packed.lambent").contains("0, 1, 0"));
    while (!hasNote("#include"))
        press("Ctrl+Z");
    EXPECT_TRUE(shows({0, 255, 0}));
    press("Ctrl+S");
    EXPECT_TRUE(folder.read("packed.lambent").contains("0, 1, 0"));
}

TEST_F(KeptWork, APackedSceneGetsItsModelBackOnUndoThoughAnotherHasItsName)
{
    start({writePacked(R"("model": {"source": "m.obj"}, )",
                       {{"a.frag", shaderOf("worldNormal", "in vec3 worldNormal;").constData()},
                        {"m.obj", triangle.data()}})});
    const QString packedModel = scene().model.shape.source;
    const QString other = folder.write("other/m.obj", "# other\n" + triangle.toByteArray());
    drop(viewport(), {other});
    ASSERT_TRUE(eventually([&] { return scene().model.shape.source == other; }));
    saveScene(*document, document->file());
    while (document->history().stack().canUndo())
        document->history().stack().undo();
    ASSERT_EQ(scene().model.shape.source, packedModel);
    EXPECT_EQ(readFile(packedModel, megabyte), triangle.toByteArray());
}

TEST_F(KeptWork, EditsThatAPackedSceneLeavesOutBecomeAVersion)
{
    start({writePacked({}, {{"a.frag", shaderOf("worldNormal", "in vec3 worldNormal;").constData()}})});
    addStage(*document, Stage::Geometry);
    SourceBuffer& stage = *document->sources().find(scene().shaders[Stage::Geometry]);
    stage.setText(stage.text() + "// spikes");
    removeStage(*document, Stage::Geometry);
    saveScene(*document, folder.path("other.lambent"));
    restart({folder.path("other.lambent")});
    EXPECT_TRUE(std::ranges::any_of(document->versions().all(), [](const Version& version) {
        return version.texts.values().join(' ').contains("spikes");
    }));
}

TEST_F(KeptWork, SaveAsTakesAnIncludeThatIsSwitchedOff)
{
    folder.write("old/lib/green.glsl", "#define COLOR 0, 1, 0");
    folder.write(
        "old/a.frag",
        shaderOf("COLOR", "#ifdef OFF\n#include \"lib/green.glsl\"\n#else\n#define COLOR 1, 0, 0\n#endif"));
    folder.write("old/a.lambent", R"({"lambent": 1, "shaders": {"fragment": "a.frag"}})");
    const QString lesson = folder.write("old/a.md", "# A\n## B\n```lambent\nscene: a.lambent\n```\n");
    for (const QString& source : {folder.path("old/a.lambent"), lesson}) {
        start({source});
        saveScene(*document, folder.path(QFileInfo(source).suffix() + ".lambent"));
        start({document->file()});
        replace("#ifdef", "#ifndef");
        EXPECT_TRUE(shows({0, 255, 0})) << source.toStdString();
    }
}

TEST_F(KeptWork, EarlierVersionsOutlastSwitchingAndRestarting)
{
    start({"unlit"});
    ASSERT_TRUE(eventually([this] { return document->versions().all().size() == 1; }));
    EXPECT_FALSE(QFile::exists(data.path("versions"))) << "Looking at a preset stores nothing.";
    note("newest");
    clickVersion(static_cast<int>(document->versions().all().size()) - 1);
    ASSERT_FALSE(hasNote("newest"));
    press("Alt+Right");
    press("Alt+Left");
    clickVersion(0);
    EXPECT_TRUE(hasNote("newest"));

    clickVersion(1);
    ASSERT_FALSE(hasNote("newest"));
    restart({"unlit"});
    clickVersion(0);
    EXPECT_TRUE(hasNote("newest"));
}

TEST_F(KeptWork, LessonsOfOneNameKeepTheirWorkApart)
{
    const QString first = writeLesson("week1/lesson.md", "Red", "1, 0, 0");
    const QString second = writeLesson("week2/lesson.md", "Red again", "1, 0, 0");
    start({first});
    note("first week");
    window->course().progress().setPassed(*window->course().lesson());
    restart({second});
    EXPECT_FALSE(hasNote("first week") || window->course().progress().hasPassed(*window->course().lesson()));
    note("second week");
    window->course().resetStep();
    restart({first});
    EXPECT_TRUE(hasNote("first week"));
    EXPECT_EQ(notices(), "");
}

TEST_F(KeptWork, ASecondDownloadFindsItsProgress)
{
    start({writeLesson("a/lesson.md", "Red", "1, 0, 0")});
    note("mine");
    window->course().progress().setPassed(*window->course().lesson());
    restart({writeLesson("b/lesson (1).md", "Red", "1, 0, 0")});
    EXPECT_TRUE(hasNote("mine") && window->course().progress().hasPassed(*window->course().lesson()));
    note("more");
    restart({folder.path("a/lesson.md")});
    EXPECT_TRUE(hasNote("more"));
}

TEST_F(KeptWork, ARevisedStarterOffersTheStudentsEditsBack)
{
    for (const QString revised : {"a/lesson.md", "downloaded again/lesson.md"}) {
        start({writeLesson("a/lesson.md", revised.toUtf8(), "1, 0, 0")});
        note("mine");
        document->history().set("display.exposure", -1.0F);
        restart({writeLesson(revised, revised.toUtf8(), "0, 1, 0")});
        EXPECT_TRUE(shows({0, 255, 0}));
        ASSERT_TRUE(notices().contains("since you edited a.frag")) << notices().toStdString();
        button("Bring mine back").click();
        EXPECT_TRUE(hasNote("mine") && shows({127.5, 0, 0}));
        restart({folder.path(revised)});
        EXPECT_TRUE(hasNote("mine"));
        EXPECT_EQ(notices(), "");
        QFile::remove(folder.path("a/lesson.md"));
        ASSERT_TRUE(window->close());
        window.reset();
        document.reset();
        QDir(data.path()).removeRecursively();
    }
}

TEST_F(KeptWork, AKeyThatIsGivenTwiceIsNamedAndErasedOnlyAfterAQuestion)
{
    const QByteArray text = "{\"lambent\": 1,\n\"material\": {\"shininess\": 5},\n\"lights\": [{\"radius\": "
                            "1}, {\"radius\": 2}],\n\"m\\u0061terial\": {\"metallic\": 1}}";
    start({folder.write("twice.lambent", text)});
    EXPECT_TRUE(QString::fromStdString(listed(document->diagnostics()))
                    .endsWith(":2:1: warning: \"material\" is given again on line 4, so this one is not used "
                              "[duplicate-key]\n"));
    EXPECT_EQ(document->diagnostics().size(), 1);
    document->history().set("display.exposure", 1.0F);
    answer("Cancel");
    press("Ctrl+S");
    EXPECT_TRUE(asked.value(0).contains("Saving erases it"));
    EXPECT_EQ(folder.read("twice.lambent"), text);
}

TEST_F(KeptWork, AnotherLessonThatIsSavedInTheSamePlaceHasWorkOfItsOwn)
{
    start({writeLesson("a/lesson.md", "Week 1", "1, 0, 0")});
    note("first week");
    restart({writeLesson("a/lesson.md", "Week 2", "1, 0, 0")});
    EXPECT_FALSE(hasNote("first week"));
    window->course().resetStep();
    restart({writeLesson("moved/lesson.md", "Week 1", "1, 0, 0")});
    EXPECT_TRUE(hasNote("first week"));
}

TEST_F(KeptWork, APackedSceneAsksBeforeItTakesAFileOfAnEarlierOne)
{
    const QByteArray shader = shaderOf("0, 1, 0", "#include \"notes.txt\"");
    start({writePacked({}, {{"a.frag", shader.constData()}, {"notes.txt", "// private"}})});
    ASSERT_TRUE(window->close());
    start({writePacked({}, {{"a.frag", shader.constData()}})});
    EXPECT_TRUE(eventually([this] { return !document->diagnostics().empty(); }));
    note("edit");
    answer("Cancel");
    press("Ctrl+S");
    EXPECT_TRUE(asked.value(0).contains("notes.txt (left from an earlier scene)"));
    EXPECT_FALSE(folder.read("packed.lambent").contains("private"));
}

TEST_F(KeptWork, EarlierVersionsFollowAPackedSceneToItsNewName)
{
    start({writePacked({}, {{"a.frag", shaderOf("0, 1, 0").constData()}})});
    ASSERT_TRUE(eventually([this] { return document->versions().all().size() == 1; }));
    note("edit");
    saveScene(*document, folder.path("other.lambent"));
    restart({folder.path("other.lambent")});
    const QString shader = scene().shaders[Stage::Fragment];
    clickVersion(static_cast<int>(document->versions().all().size()) - 1);
    EXPECT_FALSE(hasNote("edit"));
    EXPECT_EQ(scene().shaders[Stage::Fragment], shader);
    EXPECT_TRUE(risksOfSaving(*document, document->file()).isEmpty());
}

TEST_F(KeptWork, GoingBackRescuesAFileThatIsNoLongerOpen)
{
    const QString first = folder.write("first.frag", shaderOf("1, 0, 0"));
    start({first});
    ASSERT_TRUE(eventually([this] { return document->versions().all().size() == 1; }));
    const QString second = folder.write("second.frag", shaderOf("0, 1, 0"));
    document->history().edit("use another shader", [&](Scene& edited) { replaceShader(edited, second); });
    ASSERT_TRUE(eventually([&] { return document->sources().find(first) == nullptr; }));
    folder.write("first.frag", shaderOf("1, 0, 0", "// written elsewhere"));
    clickVersion(static_cast<int>(document->versions().all().size()) - 1);
    ASSERT_FALSE(document->sources().find(first)->text().contains("elsewhere"));
    EXPECT_TRUE(std::ranges::any_of(document->versions().all(), [&](const Version& version) {
        return version.texts.value(first).contains("elsewhere");
    }));
}

} // namespace
} // namespace lambent::test
