#include "Waiting.h"

#include "document/Edits.h"
#include "document/Saving.h"
#include "linking/ProgramSource.h"
#include "support/Folder.h"

#include <QDir>

#include <gtest/gtest.h>

namespace lambent::test {
namespace {

class Documents : public testing::Test {
protected:
    SourceBuffer& fragment() { return *document.sources().find(document.scene().shaders[Stage::Fragment]); }
    void append(const QString& text) { fragment().setText(fragment().text() + text); }

    Folder data;
    Folder folder;
    Document document{data.path()};
};

TEST_F(Documents, FollowEverySaveByAnotherProgram)
{
    const QString path = folder.write("sub/a.frag", "// 0");
    document.open({path});
    const auto shows = [&](const QByteArray& text) {
        return eventually([&] { return fragment().text() == text; });
    };
    for (const QByteArray& text : QByteArrayList{"// 1", "// 2", "// 3", "// 4", "// 5"}) {
        writeFile(path, text); // By rename.
        ASSERT_TRUE(shows(text));
    }
    for (int i = 0; i < 20; ++i)
        folder.write("sub/a.frag", "// in place " + QByteArray::number(i));
    ASSERT_TRUE(shows("// in place 19"));

    QDir(folder.path("sub")).removeRecursively();
    ASSERT_TRUE(eventually([&] { return document.isModified(); })) << "The open text is now the only copy.";
    folder.write("sub/a.frag", "// back");
    EXPECT_TRUE(shows("// back"));
    EXPECT_FALSE(document.isModified());
}

TEST_F(Documents, KeepBothVersionsUntilTheUserChooses)
{
    for (const bool keepEdits : {true, false}) {
        const QString path = folder.write("a.frag", "// base");
        document.open({path});
        append(" mine");
        folder.write("a.frag", "// theirs");
        ASSERT_TRUE(eventually([&] { return document.conflicts() == QStringList{path}; }));
        EXPECT_EQ(fragment().text(), "// base mine");
        EXPECT_EQ(folder.read("a.frag"), "// theirs");
        document.resolveConflict(path, keepEdits);
        EXPECT_EQ(fragment().text(), keepEdits ? "// base mine" : "// theirs");
        EXPECT_EQ(document.isModified(), keepEdits);
    }
    fragment().document().undo();
    EXPECT_EQ(fragment().text(), "// base mine");
}

TEST_F(Documents, FollowTheSceneFileAndItsAssets)
{
    const QString model = folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    document.open({folder.write("a.lambent", R"({"lambent": 1, "model": {"source": "a.obj"}})")});
    const auto indexCount = [&] {
        const auto mesh = document.assets().assets().value(model).mesh;
        return mesh ? mesh->indices.size() : 0;
    };
    ASSERT_TRUE(eventually([&] { return indexCount() == 3; }));
    writeFile(model, "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    ASSERT_TRUE(eventually([&] { return indexCount() == 6; }));

    folder.write("a.lambent", R"({"lambent": 1, "floor": true})");
    ASSERT_TRUE(eventually([&] { return document.scene().floor; }));
    EXPECT_FALSE(document.isModified());
    document.history().set("title", QString("mine"));
    folder.write("a.lambent", R"({"lambent": 1, "title": "theirs"})");
    ASSERT_TRUE(eventually([&] { return !document.conflicts().isEmpty(); }));
    EXPECT_EQ(document.scene().title, "mine");
}

TEST_F(Documents, SaveKeepsEncodingAndLineEnds)
{
    document.open({folder.write("a.frag", QByteArray::fromHex("fffe61000d000a00a000"))});
    append("\né");
    saveShaders(document);
    EXPECT_EQ(folder.read("a.frag").toHex(), "fffe61000d000a00a0000d000a00e900");
}

TEST_F(Documents, AnEditedPresetIsKeptAsADraftUntilReset)
{
    document.open({"phong"});
    document.history().moveCamera({.position = {5, 5, 5}});
    EXPECT_FALSE(document.drafts().has("phong"));
    append("// mine");
    document.history().set("material.shininess", 7.0F);
    addStage(document, Stage::Geometry);
    ASSERT_TRUE(document.drafts().keep());
    document.open({"blinn-phong"});
    EXPECT_FALSE(fragment().text().contains("// mine")) << "The two presets share a file, but not its edits.";

    Document later(data.path());
    EXPECT_TRUE(later.drafts().has("phong"));
    later.open({"phong"});
    EXPECT_TRUE(later.sources().find(standardFragmentShader)->text().endsWith("// mine"));
    EXPECT_TRUE(later.sources().find(later.scene().shaders[Stage::Geometry])->text().contains("EmitVertex"));
    EXPECT_EQ(later.scene().material.shininess, 7);
    later.drafts().reset("phong");
    EXPECT_FALSE(later.isModified());
    EXPECT_FALSE(document.drafts().has("phong"));
}

TEST_F(Documents, ARestoredDraftIsNotAnUndoStep)
{
    document.open({"phong"});
    append("// mine");
    ASSERT_TRUE(document.drafts().keep());
    document.open({"phong"});
    EXPECT_FALSE(fragment().document().isUndoAvailable());
}

TEST_F(Documents, TwoWindowsDoNotOverwriteEachOthersDraft)
{
    Document other(data.path());
    other.open({"phong"});
    document.open({"phong"});
    append("// mine");
    ASSERT_TRUE(document.drafts().keep());
    other.history().set("floor", false);
    EXPECT_FALSE(other.drafts().keep()) << "It has to ask before it leaves.";
    other.history().stack().undo();
    EXPECT_TRUE(other.drafts().keep());
    EXPECT_TRUE(data.read("drafts/phong.json").contains("// mine"));
}

TEST_F(Documents, ADraftTakesNeitherTheUsersFilesNorTheCommandLineAlone)
{
    document.open({"phong", folder.write("my.frag", "// saved")});
    append(" edited");
    EXPECT_FALSE(document.drafts().keep());
    saveShaders(document);
    EXPECT_TRUE(document.drafts().keep());
    EXPECT_FALSE(Document(data.path()).drafts().has("phong"));
}

TEST_F(Documents, SaveAsDoesNotWriteAnExperimentIntoTheOriginal)
{
    document.open({folder.write("a.frag", "// original")});
    saveScene(document, folder.path("same.lambent"));
    EXPECT_EQ(fragment().path(), folder.path("a.frag"));

    document.open({folder.path("a.frag")});
    append(" experiment");
    saveScene(document, folder.path("variant.lambent"));
    EXPECT_EQ(folder.read("a.frag"), "// original");
    EXPECT_EQ(folder.read("variant.frag"), "// original experiment");
}

TEST_F(Documents, AHandWrittenSceneIsNotOverwrittenInSilence)
{
    folder.write("a.frag", "// a");
    const QByteArray byHand = R"({"lambent": 1, "shaders": {"fragment": "a.frag"}})";
    const QString path = folder.write("a.lambent", byHand);
    document.open({path});
    append(" b");
    saveScene(document, path);
    EXPECT_EQ(folder.read("a.lambent"), byHand);

    folder.write("a.lambent", byHand + " and a slip");
    EXPECT_TRUE(eventually([&] { return !risksOfSaving(document, path).isEmpty(); }));
    QFile::remove(path);
    EXPECT_TRUE(eventually([&] { return document.isModified(); }));
}

TEST_F(Documents, ADamagedDraftIsSetAsideNotOverwritten)
{
    data.write("drafts/phong.json", "{ damaged");
    document.open({"phong"});
    ASSERT_EQ(document.diagnostics().size(), 1U);
    EXPECT_EQ(readFile(document.diagnostics()[0].location.file, megabyte), "{ damaged");
}

TEST_F(Documents, TwoScenesFromOnePresetShareAFolderButNoFiles)
{
    folder.write("one.frag", "someone else's");
    for (const char* preset : {"phong", "flat-shading"}) {
        for (const QString& name : QStringList{"one", "two"}) {
            document.open({preset});
            append("// " + name);
            saveScene(document, folder.path(name + ".lambent"));
            EXPECT_FALSE(document.isModified() || document.drafts().has(preset));
        }
        for (const QString& name : QStringList{"one", "two"}) {
            document.open({folder.path(name + ".lambent")});
            EXPECT_TRUE(fragment().text().endsWith("}\n// " + name));
            EXPECT_EQ(listed(glsl::analyzeProgram({document.scene().shaders}, {}, {}).diagnostics), "");
            EXPECT_FALSE(folder.read(name + ".lambent").contains(":/"));
        }
    }
    EXPECT_EQ(folder.read("one.frag"), "someone else's");
}

TEST_F(Documents, SaveAsLeavesTheFirstSceneAsItWas)
{
    folder.write("old/a.frag", "#include \"../lib/b.glsl\"\nvoid main() {}");
    folder.write("lib/b.glsl", "// b");
    document.open({folder.write("old/a.lambent", R"({"lambent": 1, "shaders": {"fragment": "a.frag"}})")});
    document.history().set("floor", true);
    append("// new");
    saveScene(document, folder.write("new/b.lambent", ""));
    EXPECT_FALSE(folder.read("old/a.frag").contains("// new"));
    EXPECT_TRUE(folder.read("new/b-shaders/old/a.frag").endsWith("// new"));
    EXPECT_EQ(folder.read("new/b-shaders/lib/b.glsl"), "// b");

    document.history().stack().undo();
    EXPECT_EQ(fragment().path(), folder.path("new/b-shaders/old/a.frag"));
}

TEST_F(Documents, AFailedSaveLosesNothingAndLeavesNothing)
{
    document.open({"phong"});
    append("// mine");
    QDir().mkpath(folder.path("taken.lambent"));
    EXPECT_THROW(saveScene(document, folder.path("taken.lambent")), Failure);
    EXPECT_TRUE(QDir(folder.path()).entryList(QDir::Files).isEmpty());
    EXPECT_TRUE(document.drafts().has("phong") && fragment().text().endsWith("// mine"));
}

TEST_F(Documents, AGestureIsOneStepAndUndoLeavesTheCamera)
{
    document.open({});
    SceneHistory& history = document.history();
    const Scene original = document.scene();
    history.beginGesture();
    for (const float intensity : {1.0F, 2.0F, 3.0F})
        history.set("lights.0.intensity", intensity);
    history.endGesture();
    history.moveCamera({.position = {9, 9, 9}});
    EXPECT_EQ(history.stack().count(), 1);
    history.stack().undo();
    EXPECT_EQ(document.scene().lights, original.lights);
    EXPECT_EQ(document.scene().camera.position.x, 9);
    EXPECT_FALSE(document.isModified());
}

} // namespace
} // namespace lambent::test
