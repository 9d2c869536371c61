#include "Window.h"

#include "fields/NumberBox.h"

#include <QDockWidget>
#include <QOpenGLFunctions>
#include <QProcess>
#include <QRegularExpression>
#include <QResizeEvent>
#include <QSlider>

#include <clocale>

namespace lambent::test {
namespace {

using Desktop = Window;

TEST_F(Desktop, AGermanLocaleLeavesDecimalPointsInEveryFile)
{
    ASSERT_EQ(QProcess::execute("localedef", {"-i", "de_DE", "-f", "UTF-8", data.path("de_DE.UTF-8")}), 0);
    qputenv("LOCPATH", QFile::encodeName(data.path()));
    ASSERT_NE(std::setlocale(LC_NUMERIC, "de_DE.UTF-8"), nullptr);
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    QLocale::setDefault(QLocale::German);

    start({plainShader("gain, 0.4, third", "uniform float gain = 0.25; // @range 0.25 0.75\n"
                                           "uniform float third = 0.1;")});
    auto& slider = *field("uniforms.gain").findChild<QSlider*>();
    drag(slider, {6, slider.height() / 2}, {slider.width() + 20, slider.height() / 2});
    auto& box = *field("uniforms.third").findChild<NumberBox*>();
    box.setFocus();
    box.selectAll();
    type("0,6");
    press("Return");
    EXPECT_TRUE(shows({191, 102, 153}));

    answer(folder.path("de.lambent"));
    press("Ctrl+Shift+S");
    const QString saved = folder.read("de.lambent");
    EXPECT_TRUE(saved.contains("0.75") && saved.contains("0.6") &&
                !saved.contains(QRegularExpression("\\d,\\d")))
        << saved.toStdString();
    start({folder.path("de.lambent")});
    EXPECT_TRUE(shows({191, 102, 153}));

    std::setlocale(LC_NUMERIC, "C");
    QLocale::setDefault(QLocale::system());
}

// Also run with QT_SCALE_FACTOR set; see tests/CMakeLists.txt.
TEST_F(Desktop, APanelHasATitleBarOnlyWithoutATabAndF10HidesThemAll)
{
    start();
    QDockWidget& shader = *window->findChild<QDockWidget*>("Shader");
    const auto hasTitleBar = [&] { return shader.titleBarWidget() == nullptr; };
    EXPECT_TRUE(eventually([&] { return !hasTitleBar(); }));
    for (const char* other : {"Bindings", "Probe", "Plots"})
        window->findChild<QDockWidget*>(other)->close();
    EXPECT_TRUE(eventually(hasTitleBar));

    const int narrow = viewport().width();
    press("F10");
    EXPECT_TRUE(eventually([&] { return viewport().width() > narrow + 100; }));
    EXPECT_TRUE(shader.isHidden());
    window->findChild<QDockWidget*>("Probe")->show(); // As a click on the picture does.
    press("F10");
    EXPECT_TRUE(shader.isVisible());
    EXPECT_TRUE(window->findChild<QDockWidget*>("Plots")->isHidden());
}

TEST_F(Desktop, HidingThePanelsKeepsATypedNumberAndResettingKeepsTheWindowsSize)
{
    start();
    window->resize(1200, 700);
    auto& intensity = *field("lights.0.intensity").findChild<NumberBox*>();
    intensity.setFocus();
    intensity.selectAll();
    type("7");
    press("F10");
    EXPECT_EQ(scene().lights[0].intensity, 7);
    EXPECT_TRUE(editor().hasFocus());

    action("Reset Layout").trigger();
    settled();
    EXPECT_EQ(window->size(), QSize(1200, 700));
    EXPECT_TRUE(intensity.isVisible());
}

TEST_F(Desktop, ThePictureOutlastsAResizeToTheSameSize)
{
    start({plainShader("vec3(0.2)")});
    PictureWidget& picture = viewport().pictureWidget();
    // The widget's texture gets a name above these, so that its next one will get another.
    std::array<GLuint, 256> names{};
    picture.makeCurrent();
    picture.context()->functions()->glGenTextures(names.size(), names.data());
    window->resize(window->size() - QSize(20, 20));
    settled();
    picture.makeCurrent();
    picture.context()->functions()->glDeleteTextures(names.size(), names.data());

    QResizeEvent again(picture.size(), picture.size());
    QCoreApplication::sendEvent(&picture, &again);
    replace("0.2", "0.8");
    EXPECT_TRUE(shows(dvec3(204)));
}

TEST_F(Desktop, PictureAndGizmosLineUp)
{
    const double scale = qEnvironmentVariable("QT_SCALE_FACTOR", "1").toDouble();
    plainShader("1.0, gl_FragCoord.x / resolution.x, 1e-6 * worldPosition.x * float(lights[0].radius)",
                "#include <lambent/lights.glsl>\nin vec3 worldPosition;");
    start({folder.write("a.lambent", R"({"lambent": 1, "shaders": {"fragment": "plain.frag"}, "floor": false,
        "model": {"source": "sphere", "position": [0.8, 0.5, 0], "scale": [0.03, 0.03, 0.03]},
        "lights": [{"type": "point", "position": [0.8, 0.5, 0]}], "display": {"srgb": false}})")});
    viewport().repaint();
    const Frame& frame = window->preview().frame();
    EXPECT_EQ(frame.size, viewport().size() * scale);

    const QPointF handle = viewport().gizmos()->handles().at(0).point;
    const QImage picture = settled();
    EXPECT_TRUE(
        near(levelsAt(picture, (scale * handle).toPoint()), {255, 255 * handle.x() / viewport().width(), 0}));

    drag(viewport(), handle.toPoint(), handle.toPoint() + QPoint(-60, 30));
    const QPointF moved = pixelOf(scene().camera, picture.size(), scene().lights[0].position);
    EXPECT_LE((moved / scale - handle - QPointF(-60, 30)).manhattanLength(), 3);
}

} // namespace
} // namespace lambent::test
