#include "Coder.h"

#include "panels/EditorTabs.h"
#include "panels/PlotsPanel.h"
#include "teaching/FormDialog.h"
#include "teaching/PinnedPanel.h"
#include "teaching/Prose.h"

#include <QApplication>
#include <QClipboard>
#include <QDir>
#include <QDockWidget>
#include <QLabel>
#include <QMenuBar>
#include <QProgressDialog>
#include <QPushButton>
#include <QScreen>
#include <QTextBlock>

namespace lambent::test {
namespace {

class Teaching : public Coder {
protected:
    Course& course() const { return window->course(); }
    QString prose() const { return window->findChild<Prose*>()->toPlainText(); }
    void click(const QString& name) const { QTest::mouseClick(&button(name), Qt::LeftButton); }

    QString verdict() const
    {
        const auto labels = window->findChildren<QLabel*>();
        const QLabel* label = *std::ranges::find(labels, QString("Verdict"), &QWidget::accessibleName);
        click("Check");
        EXPECT_TRUE(eventually([label] { return label->text() != "Checking…"; }));
        return label->text();
    }

    QStringList stressed() const
    {
        QStringList lines;
        for (const int line : editor().stressedLines())
            lines << editor().document()->findBlockByNumber(line - 1).text().trimmed();
        return lines;
    }

    /// Opens the command's form, types into its fields in turn, and accepts it.
    void fillIn(const QString& command, const QStringList& fields)
    {
        action(command).trigger();
        auto* form = qobject_cast<FormDialog*>(QApplication::activeModalWidget());
        ASSERT_TRUE(form && eventually([form] { return QApplication::activeWindow() == form; }));
        QApplication::processEvents();
        for (const QString& text : fields) {
            QTest::keyClicks(form->focusWidget(), text);
            QTest::keyClick(form->focusWidget(), Qt::Key_Tab);
        }
        form->accept();
        ASSERT_TRUE(isBackInEditor());
    }
};

TEST_F(Teaching, EveryStepOfTheCourseShowsWhatItSays)
{
    start();
    ASSERT_EQ(listLessons().size(), 10);
    for (const QString& path : listLessons()) {
        course().open(path);
        for (int index = 0; index < std::ssize(course().lesson()->steps); ++index) {
            course().goTo(index);
            const LessonStep& step = *course().step();
            SCOPED_TRACE((path + ": " + step.title).toStdString());
            EXPECT_EQ(course().marks().size(), step.marks.size());
            EXPECT_EQ(stressed().size(), step.marks.size());
            EXPECT_EQ(listed(document->diagnostics()), "");
            const Answers& answers = window->preview().inspection().answers();
            EXPECT_TRUE(eventually([&] {
                return window->preview().watch().subject() && (!step.probe || answers.trace) &&
                       (step.variable.isEmpty() || answers.variable) &&
                       (!step.comparison || answers.pinned != answers.present);
            })) << answers.trouble.toStdString();
            EXPECT_TRUE(!step.plot || window->findChild<PlotsPanel*>()->shownKind() == step.plot);
        }
        EXPECT_TRUE(scene().exercise.isSet());
    }
}

TEST_F(Teaching, AStudentKeepsEditsAndProgress)
{
    start({listLessons()[1]});
    press("Alt+PgDown");
    EXPECT_EQ(stressed(), QStringList{"diffuse += E * max(dot(N, L), 0.0);"});
    replace("max(dot(N, L), 0.0)", "0.5 ");
    document->history().set("lights.0.intensity", 7.0F);
    click("Next step");
    click("Next step");
    EXPECT_TRUE(editor().toPlainText().contains("E * 0.5 ;")); // The same shader, in a scene of its own.
    EXPECT_EQ(scene().lights[0].intensity, 1);
    click("Next step");

    EXPECT_TRUE(verdict().contains("too dark"));
    click("Hint");
    EXPECT_TRUE(prose().contains("Hint 1.") && !prose().contains("Hint 2."));
    replace("vec3(0.0)", "oops ");
    EXPECT_TRUE(verdict().contains("no picture"));
    replace("oops ", "material.diffuse * sun.color * sun.intensity * max(-dot(N, sun.direction), 0.0)");
    EXPECT_TRUE(verdict().startsWith("Passed"));
    ASSERT_TRUE(window->close());

    start({listLessons()[1]});
    EXPECT_TRUE(course().progress().hasPassed(*course().lesson()) && prose().contains("Hint 1.") &&
                editor().toPlainText().contains("max(-dot"));
    for (int step = 0; step < 3; ++step)
        press("Alt+PgUp");
    EXPECT_EQ(scene().lights[0].intensity, 7);
    EXPECT_EQ(stressed(), QStringList{"diffuse += E * 0.5 ;"});
    answer("Reset");
    click("Undo all my changes to this step");
    press("Alt+PgDown");
    press("Alt+PgUp");
    EXPECT_FALSE(document->isModified());
    EXPECT_FALSE(document->drafts().has("lambert"));
}

TEST_F(Teaching, AnInstructorMakesALessonAndAnExercise)
{
    write(
        "void main() {\n    result = vec4(0, 0, 1, 1);\n    result.r = gl_FragCoord.x > -1.0 ? 1.0 : 0.0;\n}");
    QDir().mkpath(folder.path("week"));
    answer(folder.path("week/one.md"));
    fillIn("New Lesson…", {"<b>One</b>"});
    ASSERT_TRUE(editor().find("result.r"));
    fillIn("Add This as a Step…", {"Magenta", "## Look <img src=x> at ![](/etc/a.png) **this**"});
    document->history().set("display.exposure", -1.0F);
    press("F9");
    fillIn("Add This as a Step…", {"Darker", "Less."});
    ASSERT_TRUE(editor().textCursor().hasSelection());
    answer(folder.path("week/task.lambent"));
    fillIn("Make an Exercise…", {"Add red", "Make it magenta.", "It is one line."});
    EXPECT_FALSE(folder.read("week/task.lambent").contains("result.r"));

    const Folder student;
    ASSERT_TRUE(QDir().rename(folder.path("week"), student.path("week")));
    QFile::remove(folder.path("code.frag"));
    const QByteArray asGiven = student.read("week/one-1.lambent");
    start({student.path("week/one.md")});
    course().goTo(0);
    EXPECT_TRUE(shows({255, 0, 255}));
    EXPECT_EQ(prose().simplified(), "Look <img src=x> at this");
    EXPECT_TRUE(stressed().value(0).startsWith("result.r"));
    replace("0, 0, 1, 1", "0, 1, 0, 1");
    click("Next step");
    EXPECT_TRUE(code().contains("0, 1, 0, 1") && scene().display.exposure == -1 &&
                window->preview().inspection().questions().pinned);
    EXPECT_EQ(student.read("week/one-1.lambent"), asGiven);

    start({student.path("week/task.lambent")});
    document->history().set("display.exposure", 2.0F); // Only the code counts.
    EXPECT_TRUE(verdict().startsWith("Not yet"));
    replace("// Your code goes here.", "result.r = 1.0;");
    EXPECT_TRUE(verdict().startsWith("Passed"));
    press("Ctrl+S");
    EXPECT_FALSE(document->isModified());
    start({student.path("week/task.lambent")});
    EXPECT_TRUE(verdict().startsWith("Passed"));
}

TEST_F(Teaching, ASavedExerciseIsOneFileThatCanStillBeChecked)
{
    start({listLessons()[1]});
    course().goTo(4);
    replace("vec3(0.0)", "material.diffuse * sun.color * sun.intensity * max(-dot(N, sun.direction), 0.0)");
    answer(folder.path("ann.lambent"));
    press("Ctrl+S");
    EXPECT_EQ(QDir(folder.path()).entryList(QDir::Files), QStringList{"ann.lambent"});
    EXPECT_FALSE(course().showsStep());
    EXPECT_TRUE(verdict().startsWith("Passed"));
}

TEST_F(Teaching, AStepMadeFromAnotherLeavesThatAsItWas)
{
    write("void main() { result = vec4(1, 0, 0, 1); }");
    answer(folder.path("one.md"));
    fillIn("New Lesson…", {"One"});
    fillIn("Add This as a Step…", {"Red"});
    click("Show this step");
    replace("1, 0, 0", "0, 1, 0");
    fillIn("Add This as a Step…", {"Green"});
    EXPECT_TRUE(course().index() == 1 && shows({0, 255, 0}));
    click("Previous step");
    EXPECT_TRUE(shows({255, 0, 0}));

    replace("1, 0, 0", "0, 0, 1");
    answer("Replace");
    action("Update This Step…").trigger();
    EXPECT_TRUE(folder.read("one-1.lambent").contains("0, 0, 1, 1") && !document->isModified());
}

TEST_F(Teaching, ALessonWithAFaultNamesItsLine)
{
    start();
    for (const auto& [text, line] :
         {std::pair("# A\n## B\n```lambent\nscen: phong\n```", 4),
          {"# A\n\n## B\nno scene", 3},
          {"# A\n## B\n```lambent\nscene: none.lambent\n```", 2},
          {"# A\n## B\n```lambent\nscene: phong\nset: shaders.fragment=../a.frag\n```", 2}}) {
        folder.write("a.frag", "void main() {}");
        try {
            course().open(folder.write("in/a.md", text));
            ADD_FAILURE() << text;
        } catch (const Failure& failure) {
            EXPECT_EQ(failure.diagnostic().location.line, line) << failure.what();
        }
    }
    EXPECT_EQ(document->preset(), "phong");
}

TEST_F(Teaching, PresentingLeavesCodePictureAndPinsAndComesBack)
{
    start({listLessons()[5]});
    field("material.specular").findChild<QAbstractButton*>()->setFocus();
    press("Ctrl+Shift+U");
    const double size = editor().font().pointSizeF();
    press("Shift+F5");
    EXPECT_TRUE(window->isFullScreen() && !window->menuBar()->isVisible());
    EXPECT_TRUE(std::ranges::none_of(window->findChildren<QDockWidget*>(), &QWidget::isVisible));
    EXPECT_GT(editor().font().pointSizeF(), 1.4 * size);
    EXPECT_EQ(editor().colors().background, QColor(Qt::black));
    QStringList pins;
    for (const Field* pin : window->findChild<PinnedPanel*>()->findChildren<Field*>())
        pins << pin->objectName();
    EXPECT_EQ(pins, (QStringList{"material.shininess", "material.specular"}));

    for (const auto& [key, index] : {std::pair("PgDown", 1), {"PgDown", 2}, {"PgUp", 1}, {"PgUp", 0}}) {
        press(key);
        EXPECT_TRUE(eventually([&, wanted = index] { return course().index() == wanted; }));
    }
    press("Ctrl+2");
    EXPECT_TRUE(scene().display.wireframe);
    press("Esc");
    EXPECT_TRUE(eventually([this] { return window->menuBar()->isVisible() && !window->isFullScreen(); }));
    EXPECT_EQ(editor().font().pointSizeF(), size);
    EXPECT_TRUE(field("material.specular").isVisible());
}

TEST_F(Teaching, ThePictureMovesToAWindowOfItsOwnAndBack)
{
    write("void main() { result = vec4(1, 0, 0, 1); }");
    press("Ctrl+Shift+F5");
    ASSERT_NE(viewport().window(), window.get());
    editor().document()->find("1, 0, 0").insertText("0, 1, 0");
    EXPECT_TRUE(shows({0, 255, 0}));
    viewport().window()->close();
    EXPECT_EQ(viewport().window(), window.get());
    EXPECT_TRUE(shows({0, 255, 0}));

    action("Picture on a Second Screen").trigger();
    ASSERT_NE(viewport().window(), window.get());
    button("Bring the Picture Back").click();
    EXPECT_EQ(viewport().window(), window.get());
    EXPECT_TRUE(shows({0, 255, 0}));
}

TEST_F(Teaching, ExportsFromTheMenuAskCanBeCanceledAndReachTheClipboard)
{
    const Folder elsewhere;
    write("#include \"" + elsewhere.write("teal.glsl", "const vec4 teal = vec4(0, 0.6, 0.6, 1);").toUtf8() +
          "\"\nvoid main() { result = teal; }");
    press("Ctrl+Shift+C");
    EXPECT_EQ(QApplication::clipboard()->image().pixelColor(5, 5), QColor(0, 153, 153));
    ASSERT_TRUE(isBackInEditor());

    answer(folder.path("a.png"));
    answer("Include them");
    fillIn("Picture (PNG)…", {"3000", "20"});
    EXPECT_TRUE(asked.last().contains("teal.glsl"));
    EXPECT_EQ(QImage(folder.path("a.png")).size(), QSize(3000, 20));

    action("Video (MP4)…").trigger();
    auto* form = qobject_cast<FormDialog*>(QApplication::activeModalWidget());
    answer(folder.path("a.mp4"));
    QTimer canceler;
    QObject::connect(&canceler, &QTimer::timeout, [] {
        if (const auto* progress = qobject_cast<QProgressDialog*>(QApplication::activeModalWidget());
            progress && progress->value() > 0)
            QTest::mouseClick(progress->findChild<QPushButton*>(), Qt::LeftButton);
    });
    canceler.start(5);
    form->accept();
    EXPECT_TRUE(eventually([this] { return window->exporter().isIdle(); }));
    EXPECT_FALSE(QFile::exists(folder.path("a.mp4")));
    form->reject();

    answer(folder.path());
    action("Unpacked into a Folder…").trigger();
    start({folder.path("scene/scene.lambent")});
    EXPECT_TRUE(shows({0, 153, 153}));
    EXPECT_TRUE(QFile::exists(folder.path("scene/teal.glsl")));
}

} // namespace
} // namespace lambent::test
