#include "Window.h"

#include "analysis/Judging.h"
#include "opening/Importer.h"

#include <QAbstractButton>
#include <QDirIterator>

// What a released Lambent has stored opens whole.

namespace lambent::test {
namespace {

class FormatOne : public Window {
protected:
    FormatOne() { copy("work", folder); }

    /// Copies the files under that part of the fixture into a folder.
    void copy(const QString& part, const Folder& to, const QString& under = {}) const
    {
        const QDir from(LAMBENT_FIXTURES "/format-1/" + part);
        for (QDirIterator files(from.filePath(under), QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            to.write(from.relativeFilePath(path),
                     readFile(path, megabyte).replace("@WORK@", QDir::cleanPath(folder.path()).toUtf8()));
        }
    }

    bool hasNote(const QString& words) const { return editor().toPlainText().contains(words); }
};

TEST_F(FormatOne, ASceneHasItsValuesAndBindings)
{
    start({folder.path("scene.lambent")});
    EXPECT_TRUE(shows({0, 0.6 * 255, 0}));
    EXPECT_EQ(scene().model.shape.source, "cube");
    EXPECT_EQ(scene().bindings.at("mvp").meaning, Meaning::ModelViewProjection);
    EXPECT_EQ(listed(document->diagnostics()), "");
    EXPECT_FALSE(document->isModified());
}

TEST_F(FormatOne, AHandOutHasItsTaskAndItsTargets)
{
    start({folder.path("hand-out.lambent")});
    EXPECT_EQ(listed(document->diagnostics()), "");
    EXPECT_FALSE(scene().exercise.task.isEmpty() || scene().exercise.hints.isEmpty());
    const Rubric rubric = readRubric(scene().exercise, {}, importOrWait);
    EXPECT_EQ(rubric.cases.size(), 5);

    editor().selectAll();
    editor().insertPlainText(glsl::readSource({}, QString(exerciseFolder) + "/sunlight/solution.frag"));
    button("Check").click();
    EXPECT_TRUE(eventually([this] { return window->course().progress().hasPassed(scene()); }));
}

TEST_F(FormatOne, ADraftHasItsTextAndItsScene)
{
    copy("data", data, "drafts");
    start({"toon"});
    EXPECT_TRUE(hasNote("in the draft"));
    EXPECT_TRUE(scene().display.wireframe);
}

TEST_F(FormatOne, ALessonOpensAtItsStepWithItsEdits)
{
    copy("data", data);
    QDir(data.path("recovery")).removeRecursively();
    start({folder.path("lesson.md")});
    EXPECT_EQ(window->course().index(), 1);
    EXPECT_TRUE(hasNote("in the lesson"));
    EXPECT_EQ(notices(), "");
}

TEST_F(FormatOne, ALessonKeepsItsProgressThoughAnotherOfItsNameIsOpenedFirst)
{
    copy("data", data);
    QDir(data.path("recovery")).removeRecursively();
    start({folder.write("other/lesson.md", "# Other\n## One\n```lambent\nscene: unlit\n```\n")});
    EXPECT_FALSE(hasNote("in the lesson"));
    start({folder.path("lesson.md")});
    EXPECT_EQ(window->course().index(), 1);
    EXPECT_TRUE(hasNote("in the lesson"));
}

TEST_F(FormatOne, UnsavedWorkIsOfferedAndRestored)
{
    copy("data", data, "recovery");
    start({"unlit"});
    button("Restore").click();
    EXPECT_TRUE(eventually([this] { return hasNote("never saved"); }));
    EXPECT_EQ(document->file(), folder.path("scene.lambent"));
    EXPECT_TRUE(shows({0, 0.6 * 255, 0}));
    EXPECT_TRUE(document->conflicts().isEmpty());
}

} // namespace
} // namespace lambent::test
