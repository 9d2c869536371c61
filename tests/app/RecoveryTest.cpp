#include "DriverFaults.h"
#include "RunningProgram.h"
#include "Window.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDir>
#include <QRegularExpression>
#include <QScopeGuard>
#include <QThread>

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <random>

namespace lambent::test {
namespace {

class Recovery : public Window {
protected:
    /// Ends without closing, which leaves on disk what a crash would.
    void crash()
    {
        QCoreApplication::processEvents();
        window.reset();
        document.reset();
    }

    /// Ends in a name, which grows by what is typed after toName().
    QString growingShader() const
    {
        return folder.write("grows.frag", "#version 330 core\nout vec4 c;\nvoid main() { c = vec4(0.4); }\n"
                                          "float typed_;");
    }

    static void toName() { RunningProgram::send({"key", "ctrl+End", "Left"}); }

    static QString typedIn(const QString& text)
    {
        return QRegularExpression("typed_(\\w*)").match(text).captured(1);
    }

    bool offers() const { return notices().contains("unsaved changes to"); }
    QStringList journals() const { return QDir(data.path("recovery")).entryList({"*.json"}); }
};

TEST_F(Recovery, FiftyKillsLoseNothingThatWasCompiled)
{
    int restored = 0;
    int saved = 0;
    for (uint seed = 0; seed < 50; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937 random(seed);
        const QString path = growingShader();
        const QString original = folder.read("grows.frag");
        QString letters;
        QStringList keys{"key", "--delay", QString::number(2 + random() % 20)};
        for (int i = 0; i < 32; ++i) {
            letters += QChar(static_cast<char>('a' + random() % 26));
            keys << letters.right(1);
            if (random() % 6 == 0)
                keys << "ctrl+s";
        }

        RunningProgram program(data, {path});
        ASSERT_TRUE(program.waitUntilCompiled("typed_"));
        toName();
        QProcess typing;
        typing.start("xdotool", keys);
        typing.waitForStarted();
        // By progress and not by the clock alone, so that the moments are as spread on a slow machine.
        const auto reached = static_cast<qsizetype>(1 + random() % 24);
        ASSERT_TRUE(program.waitUntilCompiled("typed_" + letters.left(reached)));
        QThread::usleep(random() % 20'000);
        program.end();
        typing.waitForFinished();

        const QString onDisk = typedIn(folder.read("grows.frag"));
        ASSERT_EQ(QString(folder.read("grows.frag")), original.chopped(1) + onDisk + ';');
        saved += onDisk.isEmpty() ? 0 : 1;
        start({path}, false);
        if (offers()) {
            button("Restore").click();
            ++restored;
        }
        const QString back = typedIn(editor().toPlainText());
        EXPECT_TRUE(letters.startsWith(back) && back.startsWith(onDisk))
            << (letters + " gave " + back + ", and on disk " + onDisk).toStdString();
        for (const QString& text : program.compiled())
            ASSERT_TRUE(back.startsWith(typedIn(text)))
                << back.toStdString() << " lacks " << text.toStdString();
        document->journal().close();
        window.reset();
        document.reset();
    }
    EXPECT_GE(restored, 10) << "Too few kills fell between an edit and its save.";
    EXPECT_GE(saved, 10);
}

TEST_F(Recovery, TheEditIsOnDiskBeforeTheDriverSeesItAndComesBackPaused)
{
    const QString path = plainShader("vec3(0.2)");
    start({path});
    Folder atTheCrash;
    {
        std::atomic<bool> copied = false;
        const StalledCompiler stall("0.8", [&] {
            for (const QString& name : QDir(data.path("recovery")).entryList({"*.json", "*.rendering"}))
                atTheCrash.write(name, data.read("recovery/" + name));
            copied = true;
        });
        replace("2)", "8)");

        ASSERT_TRUE(eventually([&] { return copied.load(); }));
    }
    document->journal().close();
    crash();
    for (const QString& name : QDir(atTheCrash.path()).entryList(QDir::Files))
        data.write("recovery/" + name, atTheCrash.read(name));

    start({path});
    EXPECT_TRUE(shows(dvec3(51))) << "What is named on the command line opens as usual.";
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    button("Restore").click();
    EXPECT_TRUE(editor().toPlainText().contains("0.8"));
    QTest::qWait(200);
    EXPECT_EQ(window->preview().frame().canvas, nullptr);
    EXPECT_TRUE(notices().contains("Rendering is paused"));
    button("Resume").click();
    EXPECT_TRUE(shows(dvec3(204)));
    EXPECT_EQ(notices(), "");
}

TEST_F(Recovery, APresetsBadShaderDoesNotRunAgainUnasked)
{
    {
        RunningProgram program(data, {"moving-light"}); // It is always being drawn.
        ASSERT_TRUE(program.waitUntilCompiled("lights"));
        RunningProgram::send({"key", "ctrl+End", "type", "float typed_here;"});
        ASSERT_TRUE(program.waitUntilCompiled("typed_here"));
    }
    start({"unlit"});
    document->open({"moving-light"});
    if (offers())
        button("Restore").click();
    EXPECT_EQ(typedIn(editor().toPlainText()), "here");
    EXPECT_EQ(window->preview().state(), Preview::State::Held);
}

TEST_F(Recovery, SceneChangesComeBackAndAnOfferOutlastsAnotherCrash)
{
    const QString path = folder.write("a.lambent", R"({"lambent": 1})");
    start({path});
    document->history().set("material.shininess", 77.0F);
    crash();
    start({"unlit"});
    ASSERT_TRUE(offers());
    crash();
    start({"unlit"});
    button("Restore").click();
    EXPECT_EQ(scene().material.shininess, 77);
    EXPECT_EQ(document->file(), path);
    EXPECT_TRUE(document->isModified());

    press("Ctrl+S");
    crash();
    start({path});
    EXPECT_FALSE(offers());
    EXPECT_EQ(scene().material.shininess, 77);
    EXPECT_EQ(journals(), QStringList());
}

TEST_F(Recovery, AFileThatHasChangedSinceBecomesAConflict)
{
    start({plainShader("vec3(0.2)")});
    replace("0.2", "0.8");
    crash();
    start({plainShader("vec3(0.4)")});
    button("Restore").click();
    EXPECT_TRUE(editor().toPlainText().contains("0.8"));
    EXPECT_TRUE(notices().contains("has changed on disk"));
    EXPECT_TRUE(folder.read("plain.frag").contains("0.4"));
}

TEST_F(Recovery, WhatIsDiscardedIsNotOfferedAgain)
{
    start({plainShader("vec3(0.2)")});
    replace("0.2", "0.8");
    crash();
    start({folder.path("plain.frag")});
    answer("Discard");
    button("Discard").click();
    start({folder.path("plain.frag")});
    EXPECT_FALSE(offers());
    replace("0.2", "0.6");
    ASSERT_TRUE(shows(dvec3(153)));
    answer("Discard");
    ASSERT_TRUE(window->close());
    start();
    EXPECT_FALSE(offers());
}

TEST_F(Recovery, ANewerDraftIsNotReplacedUnasked)
{
    start({"unlit"});
    editor().appendPlainText("// old");
    crash();
    QFile journal(data.path("recovery/" + journals().value(0)));
    ASSERT_TRUE(journal.open(QIODevice::Append));
    ASSERT_TRUE(journal.setFileTime(QDateTime::currentDateTime().addDays(-1), QFile::FileModificationTime));
    QFile::remove(data.path("drafts/unlit.json"));

    start({"unlit"});
    editor().appendPlainText("// new");
    answer("Cancel");
    button("Restore").click();
    EXPECT_TRUE(asked.value(0).contains("has been edited since"));
    EXPECT_TRUE(offers() && editor().toPlainText().endsWith("// new"));
    answer("Replace");
    button("Restore").click();
    EXPECT_TRUE(editor().toPlainText().endsWith("// old"));
}

TEST_F(Recovery, ADamagedJournalIsSetAside)
{
    data.write("recovery/old.json", "{\"texts\": ");
    start();
    EXPECT_TRUE(notices().contains("old.json.damaged"));
    EXPECT_EQ(data.read("recovery/old.json.damaged"), "{\"texts\": ");
}

TEST_F(Recovery, SigtermIsACleanExitAndRunningInstancesKeepApart)
{
    const QString path = growingShader();
    RunningProgram program(data, {path});
    ASSERT_TRUE(program.waitUntilCompiled("typed_"));
    toName();
    RunningProgram::send({"type", "first"});
    ASSERT_TRUE(program.waitUntilCompiled("typed_first"));

    start({path});
    EXPECT_FALSE(offers());
    replace("typed_", "typed_second");
    crash();
    EXPECT_EQ(program.terminate(), 0);
    EXPECT_EQ(typedIn(folder.read("grows.frag")), "");

    start({"unlit"});
    QStringList back;
    for (int i = 0; i < 2; ++i) {
        if (i > 0)
            answer("Discard");
        button("Restore").click();
        back << typedIn(editor().toPlainText());
    }
    back.sort();
    EXPECT_EQ(back, (QStringList{"first", "second"}));
}

TEST_F(Recovery, AFullDiskGivesAMessageAndSpoilsNothing)
{
    start({plainShader("vec3(0.2)")});
    const QByteArray before = folder.read("plain.frag");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    {
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        const auto makeRoom = qScopeGuard([&] {
            setrlimit(RLIMIT_FSIZE, &usual);
            std::ignore = std::signal(SIGXFSZ, handler);
        });
        const rlimit full{20, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &full);
        editor().appendPlainText("// mine");
        ASSERT_TRUE(eventually([&] { return notices().contains("would not survive a crash"); }));
        answer("OK");
        press("Ctrl+S");
    }
    EXPECT_TRUE(asked.value(0).contains("plain.frag")) << asked.value(0).toStdString();
    EXPECT_EQ(folder.read("plain.frag"), before);
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files), QStringList{"plain.frag"});
    EXPECT_TRUE(document->isModified() && editor().toPlainText().endsWith("// mine"));

    replace("0.2", "0.8");
    EXPECT_TRUE(shows(dvec3(204)));
    EXPECT_TRUE(eventually([&] { return notices().isEmpty(); }));
}

TEST_F(Recovery, AReadOnlyFolderGivesAMessageAndSpoilsNothing)
{
    start({plainShader("vec3(0.2)")});
    replace("0.2", "0.8");
    ASSERT_TRUE(shows(dvec3(204)));
    const auto permissions = QFile::permissions(folder.path());
    QFile::setPermissions(folder.path(),
                          QFile::ReadOwner | QFile::ExeOwner | QFile::ReadOther | QFile::ExeOther);
    const uid_t user = geteuid();
    constexpr uid_t nobody = 65534;
    ASSERT_EQ(seteuid(user == 0 ? nobody : user), 0); // Nothing is read-only to root.
    answer("OK");
    press("Ctrl+S");
    ASSERT_EQ(seteuid(user), 0);
    QFile::setPermissions(folder.path(), permissions);
    EXPECT_TRUE(asked.value(0).contains("plain.frag")) << asked.value(0).toStdString();
    EXPECT_TRUE(folder.read("plain.frag").contains("0.2"));
    EXPECT_TRUE(document->isModified());
}

TEST_F(Recovery, AfterALostContextTheUserIsToldAndCanSave)
{
    start({plainShader("vec3(0.2)")});
    const LostContext lost;
    replace("0.2", "0.8");
    ASSERT_TRUE(eventually([&] { return notices().contains("graphics driver was reset"); }));
    replace("0.8", "0.6");
    press("Ctrl+S");
    EXPECT_TRUE(folder.read("plain.frag").contains("0.6"));
}

} // namespace
} // namespace lambent::test
