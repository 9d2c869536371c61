#include "Window.h"

#include "panels/EditorTabs.h"

#include <QAbstractButton>
#include <QApplication>
#include <QMenu>
#include <QSignalSpy>
#include <QSlider>

namespace lambent::test {
namespace {

using namespace Qt::StringLiterals;

using LiveEditing = Window;

TEST_F(LiveEditing, TypeBreakDragSaveAndReopen)
{
    start();
    EXPECT_EQ(QApplication::activeModalWidget(), nullptr);
    replace("vec4(color, 1.0)", "vec4(0.0, 1.0, 0.0, 1.0)");
    EXPECT_TRUE(shows({0, 255, 0}));

    for (const char* mistake : {" + nothing", " * "}) {
        type(mistake);
        ASSERT_TRUE(eventually([&] { return window->preview().isOutOfDate(); }));
        EXPECT_TRUE(shows({0, 255, 0}));
    }
    const Camera before = scene().camera;
    drag(viewport(), {200, 500}, {260, 500});
    EXPECT_TRUE(scene().camera != before && !settled().isNull()) << "The last good picture still orbits.";
    EXPECT_TRUE(shows({0, 255, 0}));
    document->history().moveCamera(before);

    replace("vec4(0.0, 1.0, 0.0, 1.0) + nothing * ", "vec4(color.bgr, 1.0)");
    ASSERT_TRUE(
        eventually([&] { return window->preview().problems().empty() && window->preview().reads("lights"); }));
    const QImage lit = settled();
    const QPoint light = viewport().gizmos()->handles()[0].point.toPoint();
    drag(viewport(), light, light + QPoint(-300, 40));
    const QImage moved = settled();
    EXPECT_LT(scene().lights[0].position.x, 0);
    EXPECT_GT(meanDifference(lit, moved), 3);
    EXPECT_LE(
        (pixelOf(scene().camera, viewport().size(), scene().lights[0].position) - light - QPoint(-300, 40))
            .manhattanLength(),
        3);
    EXPECT_EQ(document->history().stack().count(), 1);

    answer(folder.path("mine.lambent"));
    press("Ctrl+S");
    EXPECT_FALSE(document->isModified());
    start({folder.path("mine.lambent")});
    EXPECT_TRUE(editor().toPlainText().contains("color.bgr"));
    ASSERT_TRUE(viewport().size() == moved.size());
    EXPECT_EQ(meanDifference(settled(), moved), 0);
}

TEST_F(LiveEditing, ErrorsWaitForAPauseAndLeadToTheirLine)
{
    const QString include = folder.write("lib/tint.glsl", "// first\nvec3 tint() { return vec3(1, 0, 0); }\n");
    start({plainShader("tint()", "#include \"lib/tint.glsl\"")});
    auto& tabs = *window->findChild<EditorTabs*>();
    ASSERT_EQ(tabs.count(), 2);
    tabs.setCurrentIndex(1);

    QElapsedTimer sinceTyping;
    qint64 pause = -1;
    QObject::connect(&window->preview(), &Preview::problemsChanged, &tabs,
                     [&] { pause = sinceTyping.elapsed(); });
    sinceTyping.start();
    replace("0, 0", "0, oops");
    ASSERT_TRUE(eventually([&] { return pause >= 0; }));
    EXPECT_GT(pause, 500);
    EXPECT_EQ(editor().extraSelections().last().cursor.selectedText(), "oops");

    tabs.setCurrentIndex(0);
    press("F8");
    EXPECT_EQ(tabs.currentIndex(), 1);
    EXPECT_EQ(editor().textCursor().blockNumber(), 1);
    EXPECT_EQ(window->preview().problems().at(0).location.file, include);
    window->preview().disconnect(&tabs);
}

TEST_F(LiveEditing, AnotherProgramsSavesShowAndTheLastWins)
{
    start({plainShader("tint", "#include \"tint.glsl\"\n")}, false);
    for (int i = 0; i <= 20; ++i) {
        writeFile(folder.path("tint.glsl"), "const vec3 tint = vec3(" + QByteArray::number(i) + ".0 / 100.0);");
        QTest::qWait(10);
    }
    EXPECT_TRUE(shows(dvec3(51)));
    plainShader("vec3(0, 0, 1)");
    EXPECT_TRUE(shows({0, 0, 255}));
    EXPECT_TRUE(editor().toPlainText().contains("vec3(0, 0, 1)"));

    replace("0, 0, 1", "1, 0, 1");
    plainShader("vec3(1, 1, 0)");
    ASSERT_TRUE(eventually([&] { return !document->conflicts().isEmpty(); }));
    EXPECT_TRUE(shows({255, 0, 255}));
    button("Load theirs").click();
    EXPECT_TRUE(shows({255, 255, 0}));
}

TEST_F(LiveEditing, EverySaveOfAnIncludeATextureAndAModelShows)
{
    plainShader("red, texture(picture, vec2(0)).g, vertexColor.b",
                "#include \"red.glsl\"\nuniform sampler2D picture;\nin vec4 vertexColor;");
    const auto save = [&](int level) {
        const QByteArray number = QByteArray::number(level);
        writeFile(folder.path("red.glsl"), "const float red = " + number + ".0 / 255.0;");
        writeFile(folder.path("green.tga"), QByteArray::fromHex("000002000000000000000000010001001800") +
                                                QByteArray(3, static_cast<char>(level)));
        writeFile(
            folder.path("blue.ply"),
            "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
            "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 1\n"
            "property list uchar int vertex_indices\nend_header\n"
            "-1 -1 0 0 0 B\n1 -1 0 0 0 B\n0 1 0 0 0 B\n3 0 1 2\n"_ba.replace("B", number));
    };
    save(20);
    start({folder.write("a.lambent", R"({"lambent": 1, "shaders": {"fragment": "plain.frag"},
        "model": {"source": "blue.ply"}, "textures": {"picture": {"source": "green.tga"}}})")});
    for (int level = 40; level <= 140; level += 20) {
        if (level == 140) {
            for (const char* name : {"red.glsl", "green.tga", "blue.ply"})
                QFile::remove(folder.path(name));
            ASSERT_TRUE(eventually([&] { return hasErrors(window->preview().problems()); }));
        }
        save(level);
        ASSERT_TRUE(shows(dvec3(level)));
    }
    window->findChild<EditorTabs*>()->reveal(folder.path("red.glsl"));
    EXPECT_TRUE(editor().toPlainText().contains("140.0"));
}

TEST_F(LiveEditing, PastedCharactersAreMendedInOneClick)
{
    start({plainShader("vec3(1.0 − 0.8 × 1.0)")}, false);
    ASSERT_TRUE(eventually([&] { return window->preview().problems().size() == 2; }));
    button("Apply the fixes").click();
    EXPECT_TRUE(shows(dvec3(51)));
}

TEST_F(LiveEditing, NothingIsDrawnWhileNothingChanges)
{
    start();
    const QSignalSpy frames(&window->preview(), &Preview::frameChanged);
    replace("Phong's model", "A comment");
    QTest::qWait(1000);
    const QSignalSpy swaps(&viewport().pictureWidget(), &QOpenGLWidget::frameSwapped);
    QTest::qWait(1200);
    EXPECT_EQ(frames.count() + swaps.count(), 0);
}

TEST_F(LiveEditing, TimePlaysPausesScrubsAndSurvivesAnEdit)
{
    start({plainShader("vec3(fract(time / 5.0), 0, 0)", "uniform float time;")}, false);
    Clock& clock = window->preview().clock();
    ASSERT_TRUE(eventually([&] { return window->preview().frame().time > 0.3; }));
    button("Play or pause").click();
    EXPECT_FALSE(clock.isRunning());
    for (QSlider* slider : window->findChildren<QSlider*>())
        if (slider->accessibleName() == "Time")
            slider->setValue(300);
    EXPECT_TRUE(shows({153, 0, 0}));
    replace("0, 0", "1, 0");
    EXPECT_TRUE(shows({153, 255, 0}));
    EXPECT_FALSE(document->isSceneModified());
    press("F5");
    EXPECT_TRUE(eventually([&] { return window->preview().frame().time > 3.2; }));
}

TEST_F(LiveEditing, StagesAreAddedEditedAndRemoved)
{
    start({"unlit"});
    const QImage plain = settled();
    const auto choose = [&](const QString& text) {
        Q_EMIT action("Stages").menu()->aboutToShow();
        action(text).trigger();
    };
    choose("Add Tessellation Shaders");
    choose("Add Geometry Shader");
    ASSERT_TRUE(eventually([&] { return window->findChild<EditorTabs*>()->count() == 5; }));
    EXPECT_LT(meanDifference(settled(), plain), 0.1);

    replace("= vertexColor[i]", "= vec4(1, 0, 0, 1)");
    EXPECT_TRUE(shows({255, 0, 0}));
    choose("Remove Tessellation Shaders");
    settled();
    EXPECT_TRUE(shows({255, 0, 0}));
    choose("Remove Geometry Shader");
    EXPECT_LT(meanDifference(settled(), plain), 0.1);
}

TEST_F(LiveEditing, TheTextSizeFollowsItsKeys)
{
    start();
    const double size = editor().font().pointSizeF();
    press("Ctrl+=");
    EXPECT_EQ(editor().font().pointSizeF(), size + 1);
}

} // namespace
} // namespace lambent::test
