#include "Window.h"

#include <QApplication>
#include <QRegularExpression>
#include <QSignalSpy>

namespace lambent::test {
namespace {

/// What the window's speed rests on. The speed itself is the benchmarks' to show.
using Economy = Window;

class TimerCounter : public QObject {
public:
    TimerCounter() { qApp->installEventFilter(this); }

    int count = 0;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        count += event->type() == QEvent::Timer ? 1 : 0;
        return false;
    }
};

TEST_F(Economy, NoTimerRunsInAnIdleWindow)
{
    start({plainShader("vec3(0.2)")});
    replace("0.2", "0.4");
    ASSERT_TRUE(shows(dvec3(102)));
    EXPECT_TRUE(eventually([] {
        const TimerCounter timers;
        QTest::qWait(2500);
        return timers.count == 0;
    }));
}

TEST_F(Economy, MovingTheCaretLeavesThePicturesWindowAlone)
{
    start();
    ASSERT_TRUE(eventually([&] { return !window->preview().watch().isPending(); }));
    QTest::qWait(300);
    const QSignalSpy swaps(&viewport().pictureWidget(), &QOpenGLWidget::frameSwapped);
    for (int line = 0; line < 5; ++line) {
        press("Down");
        QTest::qWait(30);
    }
    EXPECT_EQ(swaps.count(), 0);
}

TEST_F(Economy, GizmosLeaveNoTrailThoughOnlyTheirSurroundingsArePainted)
{
    start({folder.write("a.lambent", R"({"lambent": 1, "lights": [
        {"position": [1, 1, 1]}, {"type": "spot", "position": [-1, 1, 1], "direction": [1, -1, -1]},
        {"type": "directional", "direction": [-1, -0.2, 0]}]})")});
    const Camera home = scene().camera;
    const auto view = [&] {
        settled();
        QTest::qWait(200);
        return onScreen();
    };
    const QImage before = view();
    for (int step = 1; step <= 3; ++step) {
        document->history().moveCamera(orbited(home, {40.0 * step, 15}));
        ASSERT_NE(view(), before);
    }
    document->history().moveCamera(home);
    EXPECT_EQ(view(), before);
}

TEST_F(Economy, TheStatusBarTellsTheLastCompileAndFrame)
{
    start({plainShader("vec3(gain)", "uniform float gain = 0.2;")});
    const FrameTimes first = window->preview().frame().times;
    EXPECT_GT(first.compile, 0);
    EXPECT_GT(first.draw, 0);

    document->history().edit("set", [](Scene& changed) { changed.uniforms["gain"] = {{0.4}}; });
    settled();
    const FrameTimes slid = window->preview().frame().times;
    EXPECT_EQ(slid.compile, first.compile);
    EXPECT_NE(slid.draw, first.draw);

    replace("vec3(gain)", "vec3(gain * 2.0)");
    ASSERT_TRUE(shows(dvec3(204)));
    settled();
    const FrameTimes edited = window->preview().frame().times;
    EXPECT_NE(edited.compile, first.compile);
    const auto says = [](const QString& text, const QString& what, double seconds) {
        const auto found = QRegularExpression(what + R"( ([\d.]+) (m?)s)").match(text);
        const double unit = found.captured(2).isEmpty() ? 1 : 0.001;
        return found.hasMatch() && std::abs(found.captured(1).toDouble() - seconds / unit) <= 0.5;
    };
    EXPECT_TRUE(eventually([&] {
        const QString text = window->findChild<QWidget*>("timing")->accessibleDescription();
        return says(text, "Compile", edited.compile) && says(text, "Frame", edited.draw);
    }));
}

TEST(SourceBuffers, ForgetOldReloadsPastSixteenMillionCharactersAndKeepTheLast)
{
    const Folder folder;
    SourceBuffer buffer(folder.path("a.glsl"), {});
    const auto version = [](int number) { return QByteArray(1 << 20, static_cast<char>('a' + number)); };
    for (int number = 0; number < 20; ++number) {
        folder.write("a.glsl", version(number));
        buffer.readFromDisk();
    }
    // The eighteenth came after seventeen million.
    for (int number = 18; number >= 16; --number) {
        buffer.document().undo();
        EXPECT_TRUE(buffer.text() == version(number));
    }
    EXPECT_FALSE(buffer.document().isUndoAvailable());
}

TEST_F(Economy, InferringABindingIsNoEditAndDrawsNothingAgain)
{
    start({plainShader("vec3(0.2)")});
    ASSERT_TRUE(eventually([&] { return !window->preview().watch().isPending(); }));
    const int analyses = window->preview().frame().counts.analyses;
    const int steps = document->history().stack().count();
    const QSignalSpy frames(&window->preview(), &Preview::frameChanged);
    const QSignalSpy sceneChanges(&document->history(), &SceneHistory::changed);
    editor().selectAll();
    editor().insertPlainText(folder.read("plain.frag")
                                 .replace("out ", "uniform vec2 resolution; out ")
                                 .replace("0.2", "resolution.x"));
    ASSERT_TRUE(eventually([&] { return scene().bindings.contains("resolution"); }));
    ASSERT_TRUE(shows(dvec3(255)));
    QTest::qWait(300);
    EXPECT_EQ(frames.count(), 1);
    EXPECT_EQ(sceneChanges.count(), 0);
    EXPECT_EQ(document->history().stack().count(), steps);
    EXPECT_TRUE(document->history().scene().bindings.empty());

    document->history().set("display.exposure", 1.0F);
    settled();
    EXPECT_EQ(window->preview().frame().counts.analyses, analyses + 1);
    document->history().stack().undo();
    EXPECT_TRUE(scene().bindings.contains("resolution"));
}

} // namespace
} // namespace lambent::test
