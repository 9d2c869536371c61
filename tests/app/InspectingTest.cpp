#include "Window.h"

#include "panels/Chart.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDockWidget>
#include <QRegularExpression>
#include <QTreeWidget>

namespace lambent::test {
namespace {

class Inspecting : public Window {
protected:
    Inspection& inspection() const { return window->preview().inspection(); }
    QPoint middle() const { return viewport().rect().center(); }
    void click(QPoint point) const { drag(viewport(), point, point); }
    QString noteOn(int line) const
    {
        return editor().noteOn(line) ? editor().noteOn(line)->toString() : QString();
    }
    bool isDimmed(int line) const { return editor().noteOn(line) && editor().noteOn(line)->dimsLine; }

    testing::AssertionResult notes(int line, const QString& text) const
    {
        return eventually([&] { return noteOn(line) == text; })
                   ? testing::AssertionSuccess()
                   : testing::AssertionFailure() << noteOn(line).toStdString();
    }

    void startWithLoop()
    {
        start({folder.write("loop.frag", "#version 330 core\n"
                                         "uniform float gain = 0.25;\n"
                                         "out vec4 result;\n"
                                         "void main() {\n"
                                         "    float sum = 0.0;\n"
                                         "    for (int i = 1; i <= 3; ++i) {\n"
                                         "        sum += gain * float(i);\n"
                                         "        if (i == 2)\n"
                                         "            sum -= 0.5;\n"
                                         "    }\n"
                                         "    result = vec4(sum, 0, 0, 1);\n"
                                         "}\n")});
    }

    void putCaretOn(const QString& text) const
    {
        editor().setFocus();
        editor().moveCursor(QTextCursor::Start);
        ASSERT_TRUE(editor().find(text));
    }
};

TEST_F(Inspecting, AClickShowsValuesThatFollowPassesEditsAndControls)
{
    startWithLoop();
    const Camera camera = scene().camera;
    click(middle());
    ASSERT_TRUE(notes(7, "sum = 0.25"));
    EXPECT_EQ(scene().camera, camera);
    EXPECT_EQ(noteOn(6), "1 of 3\ni = 1");
    EXPECT_TRUE(isDimmed(9));
    EXPECT_FALSE(isDimmed(8));
    EXPECT_EQ(editor().noteOn(11)->parts.at(0).swatch, QColor(Qt::red));

    putCaretOn("sum +=");
    press("Ctrl+.");
    EXPECT_EQ(noteOn(7), "sum = 0.75");
    EXPECT_EQ(noteOn(9), "sum = 0.25");
    QTest::mouseClick(&button("Next iteration"), Qt::LeftButton);
    EXPECT_EQ(noteOn(7), "sum = 1");

    replace("0.0", "2.0; sum *= 1.0");
    EXPECT_TRUE(notes(7, "sum = 3"));
    document->history().edit("set the gain", [](Scene& edited) { edited.uniforms["gain"] = {{1}}; });
    EXPECT_TRUE(notes(11, "result = (7.5, 0, 0, 1)"));
    press("Esc");
    EXPECT_EQ(editor().noteOn(7), nullptr);
}

TEST_F(Inspecting, TheProbeStaysOnItsPointAndEndsOnTheBackground)
{
    start({"phong"});
    click(middle() + QPoint(30, -30));
    ASSERT_TRUE(eventually([&] { return inspection().answers().trace != nullptr; }));
    const glm::vec3 point = inspection().answers().trace->surface->point.position;
    const QPointF before = inspection().answers().probed;
    drag(viewport(), middle(), middle() - QPoint(50, 0));
    settled();
    EXPECT_LT(inspection().answers().probed.x(), before.x() - 0.03);
    EXPECT_TRUE(near(inspection().answers().trace->surface->point.position, point, 0.02));

    const Camera seeing = scene().camera;
    document->history().moveCamera({.position = seeing.position * glm::vec3(-1, 1, -1)});
    EXPECT_TRUE(eventually([&] { return !inspection().answers().trace->isHit; }));
    document->history().moveCamera(seeing);
    ASSERT_TRUE(eventually([&] { return inspection().answers().trace->isHit; }));

    auto* values = window->findChild<QTreeWidget*>();
    values->setCurrentItem(values->findItems("P", Qt::MatchExactly).at(0));
    QTest::keyClick(values, Qt::Key_Space);
    EXPECT_TRUE(anglesOf(arrowsOf(inspection(), window->preview().frame(), 0)).contains("N∠P  0°"))
        << "On a unit sphere they are the same";

    click({viewport().width() / 2, 30});
    EXPECT_TRUE(eventually([&] { return !inspection().questions().probe; }));
}

TEST_F(Inspecting, AVariableAndOddPixelsTakeThePicturesPlace)
{
    start({plainShader("shade * -1.0", "const vec3 shade = vec3(0.2, 0.6, 1.0);")});
    putCaretOn("(shade");
    press("F6");
    EXPECT_TRUE(shows({51, 153, 255}));
    press("F6");
    EXPECT_TRUE(shows({0, 0, 0}));
    press("F7");
    EXPECT_TRUE(shows({0x19, 0xd3, 0xff}));
    press("Esc");
    EXPECT_TRUE(shows({0, 0, 0}));
}

TEST_F(Inspecting, APinnedStateIsComparedUnderOneCamera)
{
    start({plainShader("1, 0, 1")});
    press("F9");
    replace("1, 0, 1", "0, 0, 1");
    const auto sides = [&](dvec3 left, dvec3 right, int offset) {
        return eventually([&] {
            return near(levelsAt(onScreen(), middle() + QPoint(-offset, 30)), left) &&
                   near(levelsAt(onScreen(), middle() + QPoint(offset, 30)), right);
        });
    };
    EXPECT_TRUE(sides({255, 0, 255}, {0, 0, 255}, 30));
    drag(viewport(), middle(), middle() + QPoint(60, 0));
    EXPECT_TRUE(sides({255, 0, 255}, {255, 0, 255}, 30));
    press("Shift+F9");
    EXPECT_TRUE(sides({255, 0, 255}, {0, 0, 255}, viewport().width() / 4));
    press("Shift+F9");
    EXPECT_TRUE(shows({255, 0, 0}));

    replace("0, 0, 1", "1, 0, 1");
    drag(viewport(), middle(), middle() + QPoint(80, 40), Qt::RightButton);
    settled();
    EXPECT_TRUE(eventually(
        [&] { return inspection().answers().difference && inspection().answers().difference->largest == 0; }));
}

TEST_F(Inspecting, AShownVariableKeepsItsPlaceThroughEdits)
{
    start({plainShader("k = 1.0, 0, 0", "float k;")});
    replace("result = ", "k = 0.0;");
    press("Return");
    type("result = ");
    putCaretOn("vec4(k");
    press("F6");
    EXPECT_TRUE(shows({255, 240, 110}));
    editor().moveCursor(QTextCursor::Start);
    editor().moveCursor(QTextCursor::EndOfLine);
    press("Return");
    EXPECT_TRUE(eventually([&] {
        return inspection().answers().variable && inspection().answers().variable->site.location.line == 8;
    }));
}

TEST_F(Inspecting, APlayingSketchIsComparedInStep)
{
    start({"ripples"}, false);
    ASSERT_TRUE(eventually([&] { return window->preview().frame().time > 0.3; }));
    press("F9");
    press("Shift+F9");
    press("Shift+F9");
    ASSERT_TRUE(
        eventually([&] { return inspection().answers().difference && window->preview().frame().time > 0.3; }));
    EXPECT_EQ(inspection().answers().difference->largest, 0);
}

TEST_F(Inspecting, PlotsFollowTheLightAndShowBothCurves)
{
    start({"attenuation-linear"});
    auto* chart = window->findChild<Chart*>();
    EXPECT_TRUE(chart->result().plots.empty());
    window->findChild<QDockWidget*>("Plots")->raise();
    ASSERT_TRUE(eventually([&] { return chart->result().plots.size() == 1; }));
    press("F9");
    document->history().set("lights.0.intensity", 2 * scene().lights[0].intensity);
    EXPECT_TRUE(eventually([&] {
        const auto& plots = chart->result().plots;
        return plots.size() == 2 &&
               qFuzzyCompare(static_cast<float>(plots[1].points[40].y() / plots[0].points[40].y()), 2);
    }));
    QTest::mouseMove(window->windowHandle(), chart->mapTo(window.get(), chart->rect().center()));
    EXPECT_TRUE(chart->readOut().contains(QRegularExpression("^At [0-9.]+:  A [0-9.]+  B [0-9.]+$")))
        << chart->readOut().toStdString();
}

TEST_F(Inspecting, AMistakeIsNamedWhenTypingPauses)
{
    start({"phong"});
    const auto codes = [&] { return QString::fromStdString(listed(window->preview().problems())); };
    replace("unit(worldNormal)", "worldNormal");
    EXPECT_TRUE(eventually([&] { return codes().contains("[unnormalized]"); }));
    replace("= worldNormal", "= normalize(worldNormal)");
    EXPECT_TRUE(eventually([&] { return codes().isEmpty(); }));
}

} // namespace
} // namespace lambent::test
