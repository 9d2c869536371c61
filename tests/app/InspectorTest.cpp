#include "Window.h"

#include "fields/NumberBox.h"
#include "panels/TextureWell.h"

#include <QApplication>
#include <QColorDialog>
#include <QComboBox>
#include <QDockWidget>
#include <QLineEdit>
#include <QListWidget>
#include <QSlider>
#include <QToolButton>

namespace lambent::test {
namespace {

using Inspectors = Window;

TEST_F(Inspectors, AModelsFirstClipPlaysAndAnotherOrNoneCanBeChosen)
{
    // A triangle, and two times with a scale for each.
    const auto numbers = std::to_array<float>({-1, -1, 0, 1, -1, 0, 0, 1, 0, 0, 9, 1, 1, 1, 2, 2, 2});
    folder.write("a.bin", QByteArray(reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)));
    const QByteArray clip =
        R"("channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}], "samplers": [{"input": 1, "output": 2}]})";
    start({folder.write("a.gltf",
                        R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": 68}],
        "bufferViews": [{"buffer": 0, "byteLength": 68}], "nodes": [{"mesh": 0}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "SCALAR", "count": 2},
            {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "type": "VEC3", "count": 2}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "animations": [{"name": "Grow", )" +
                            clip + ", {" + clip + "]}")},
          false);
    EXPECT_TRUE(eventually([&] { return window->preview().frame().time > 0; }));
    field("model.spin");
    QComboBox* clips = nullptr;
    for (QComboBox* box : window->findChildren<QComboBox*>())
        clips = box->accessibleName() == "Animation" && box->isVisible() ? box : clips;
    ASSERT_TRUE(clips);
    EXPECT_EQ(clips->currentText(), "Grow");
    QTest::keyClick(clips, Qt::Key_Down);
    EXPECT_EQ(scene().model.animation, "Clip 2");
    QTest::keyClick(clips, Qt::Key_Down);
    EXPECT_EQ(scene().model.animation, noAnimation);
    settled(); // Only a still picture is refined.
}

TEST_F(Inspectors, ASliderDragIsOneUndoStep)
{
    start();
    const Scene original = scene();
    const QImage before = settled();
    QSlider& slider = *field("lights.0.intensity").findChild<QSlider*>();
    const QPoint handle(6 + (slider.width() - 12) * slider.value() / slider.maximum(), slider.height() / 2);
    drag(slider, handle, handle + QPoint(40, 0));
    EXPECT_GT(scene().lights[0].intensity, 2 * original.lights[0].intensity);
    EXPECT_GT(meanDifference(settled(), before), 5);

    NumberBox& x = *field("lights.0.position").findChild<NumberBox*>();
    drag(x, x.rect().center(), x.rect().center() - QPoint(40, 0));
    EXPECT_FLOAT_EQ(scene().lights[0].position.x, original.lights[0].position.x - 0.5F);
    press("Ctrl+Z");
    press("Ctrl+Z");
    EXPECT_EQ(scene(), original);
    press("Ctrl+Shift+Z");
    EXPECT_NE(scene(), original);
}

TEST_F(Inspectors, UndoTakesBackWhatWasDoneLast)
{
    start({"unlit"});
    type("// note");
    action("Wireframe").trigger();
    press("Ctrl+Z");
    EXPECT_FALSE(scene().display.wireframe);
    EXPECT_TRUE(editor().toPlainText().startsWith("// note"));

    editor().selectAll();
    viewport().setFocus();
    press("Ctrl+X");
    editor().setFocus();
    press("Ctrl+Z");
    EXPECT_TRUE(editor().toPlainText().startsWith("#version"));
    EXPECT_FALSE(document->isModified());
}

TEST_F(Inspectors, ANumberThatIsTypedButNotEnteredStaysWithItsScene)
{
    start();
    NumberBox& box = *field("lights.0.radius").findChild<NumberBox*>();
    box.setFocus();
    box.selectAll();
    type("5");
    action("Next Preset").trigger();
    EXPECT_FALSE(document->isModified());
    action("Previous Preset").trigger();
    EXPECT_EQ(scene().lights[0].radius, 5);
}

TEST_F(Inspectors, LightsAreAddedChangedSwitchedOffAndRemoved)
{
    start();
    action("Spot").trigger();
    ASSERT_EQ(scene().lights.size(), 3U);
    enter("lights.2.outerAngle", "41,5");
    EXPECT_EQ(scene().lights[2].outerAngle, 41.5F);
    QTest::keyClick(field("lights.2.type").findChild<QComboBox*>(), Qt::Key_Up);
    EXPECT_EQ(scene().lights[2].type, LightType::Directional);
    EXPECT_THROW(field("lights.2.outerAngle"), std::runtime_error);

    QTest::keyClick(field("lights.2.type").parentWidget()->parentWidget()->findChild<QListWidget*>(),
                    Qt::Key_Space);
    EXPECT_FALSE(scene().lights[2].enabled);
    for (int left = 2; left >= 0; --left) {
        button("Remove this light").click();
        EXPECT_EQ(std::ssize(scene().lights), left);
    }
    EXPECT_FALSE(button("Remove this light").isEnabled());
}

TEST_F(Inspectors, ThePickerShowsAColorAsItWillLook)
{
    start({"unlit"});
    for (const bool accepted : {false, true}) {
        field("material.diffuse").findChild<QToolButton*>()->click();
        auto* dialog = qobject_cast<QColorDialog*>(QApplication::activeModalWidget());
        dialog->setCurrentColor(Qt::red);
        dialog->setCurrentColor(QColor(128, 64, 200));
        accepted ? dialog->accept() : dialog->reject();
        EXPECT_EQ(document->history().stack().count(), accepted ? 1 : 0);
    }
    EXPECT_TRUE(shows({128, 64, 200}));
    EXPECT_NEAR(scene().material.diffuse.r, 0.2159, 1e-3);
}

TEST_F(Inspectors, TheLoopBudgetIsSetAndShownInFull)
{
    start({"unlit"});
    enter("loopBudget", "4000000");
    EXPECT_EQ(scene().loopBudget, 4'000'000);
    const QLineEdit& text = *field("loopBudget").findChild<QLineEdit*>();
    EXPECT_GT(text.width(), text.fontMetrics().horizontalAdvance("4000000"));
}

TEST_F(Inspectors, WhatTheShaderDoesNotReadIsDimmed)
{
    start({"attenuation-linear"});
    EXPECT_FALSE(field("uniforms.halfDistance").isDimmed());
    EXPECT_TRUE(field("uniforms.cutoffPower").isDimmed());
    EXPECT_TRUE(field("material.shininess").isDimmed());
    EXPECT_TRUE(field("lights.0.radius").isDimmed());
    QTest::keyClick(field("uniforms.falloff").findChild<QComboBox*>(), Qt::Key_Down);
    EXPECT_TRUE(eventually(
        [&] { return !field("lights.0.radius").isDimmed() && field("uniforms.halfDistance").isDimmed(); }));
}

TEST_F(Inspectors, AUniformKeepsItsValueOrFollowsItsInitializer)
{
    start({plainShader("vec3(gain)", "uniform float gain = 0.2;")});
    replace("0.2", "0.8");
    EXPECT_TRUE(shows(dvec3(204)));
    EXPECT_EQ(field("uniforms.gain").findChild<NumberBox*>()->value(), 0.8);

    enter("uniforms.gain", "0.73");
    EXPECT_TRUE(shows(dvec3(186)));
    replace("vec3(gain)", "vec3(0.0)");
    replace("uniform", "// uniform");
    EXPECT_TRUE(shows(dvec3(0)));
    replace("// uniform", "uniform");
    replace("vec3(0.0)", "vec3(gain)");
    EXPECT_TRUE(shows(dvec3(186)));

    answer(folder.path("kept.lambent"));
    press("Ctrl+Shift+S");
    start({folder.path("kept.lambent")});
    EXPECT_TRUE(shows(dvec3(186)));
    EXPECT_EQ(field("uniforms.gain").findChild<NumberBox*>()->value(), 0.73);
    button("Back to the value in the code").click();
    EXPECT_TRUE(shows(dvec3(204)));
}

TEST_F(Inspectors, PicturesAreDroppedOnASamplerOrTheWindow)
{
    start({plainShader("texture(a, vec2(0)).r, texture(b, vec2(0)).r, 0",
                       "uniform sampler2D a;\nuniform sampler2D b;")});
    const auto gray = [&](const QString& name, int level) {
        QImage image(4, 4, QImage::Format_RGB32);
        image.fill(qRgb(level, level, level));
        image.save(folder.path(name));
        return folder.path(name);
    };
    drop(field("textures.b.source"), {gray("b.png", 128)});
    EXPECT_TRUE(shows({255, 128, 0}));
    drop(editor(), {gray("a.png", 50)});
    EXPECT_TRUE(shows({50, 128, 0}));
    gray("a.png", 90);
    EXPECT_TRUE(shows({90, 128, 0}));
    EXPECT_TRUE(window->findChild<TextureWell*>()->isVisible());
}

TEST_F(Inspectors, SixDroppedFacesBecomeTheEnvironment)
{
    start({plainShader(
        "texture(sky, vec3(1, 0, 0)).r, texture(sky, vec3(0, -1, 0)).r, texture(sky, vec3(0, 0, -1)).r",
        "uniform samplerCube sky;")});
    QStringList files;
    for (const char* face : {"back", "bottom", "front", "left", "right", "top"}) {
        QImage image(4, 4, QImage::Format_RGB32);
        files << folder.path(QString("yard_%1.png").arg(face));
        image.fill(qRgb(40 * static_cast<int>(files.size()), 0, 0));
        ASSERT_TRUE(image.save(files.last()));
    }
    drop(viewport(), files);
    EXPECT_TRUE(shows({200, 80, 40}));
}

TEST_F(Inspectors, BakeTakesUpAMovedLight)
{
    start({"baked"}, false);
    press("F5");
    const QImage before = settled();
    enter("lights.0.position", "1.5");
    EXPECT_EQ(meanDifference(settled(), before), 0);
    button("Bake").click();
    EXPECT_GT(meanDifference(settled(), before), 3);
}

TEST_F(Inspectors, TheViewportOrbitsPansZoomsAndFrames)
{
    start({"flat-shading"});
    const auto distance = [&] { return glm::distance(scene().camera.position, scene().camera.target); };
    const float original = distance();
    drag(viewport(), {300, 500}, {200, 500});
    EXPECT_GT(scene().camera.position.x, 2);
    EXPECT_NEAR(distance(), original, 0.01);

    drag(viewport(), {300, 500}, {380, 450}, Qt::RightButton);
    EXPECT_LE(
        (pixelOf(scene().camera, viewport().size(), dvec3(0)) - viewport().rect().center() - QPoint(80, -50))
            .manhattanLength(),
        3);
    QWheelEvent wheel({9, 9}, {}, {}, {0, 240}, {}, {}, Qt::NoScrollPhase, false);
    QApplication::sendEvent(&viewport(), &wheel);
    EXPECT_LT(distance(), 0.9F * original);
    press("F");
    EXPECT_LT(glm::length(scene().camera.target), 0.1F);
    EXPECT_FALSE(document->isModified());
}

TEST_F(Inspectors, FloatingAndDockingLeaveThePictureAndTheLayoutIsRemembered)
{
    start({"normal-mapping"});
    EXPECT_EQ(window->size(), QSize(1366, 740));
    EXPECT_GT(viewport().width(), 500);
    const QImage before = settled();
    QDockWidget& dock = *window->findChild<QDockWidget*>("Shader");
    for (int i = 0; i < 20; ++i) {
        dock.setFloating(i % 2 == 0);
        window->setWindowState(window->windowState() ^ Qt::WindowFullScreen);
        QTest::qWait(10);
    }
    EXPECT_EQ(meanDifference(settled(), before), 0);
    EXPECT_EQ(listed(window->preview().problems()), "");

    dock.raise(); // Behind another tab it has no place on the screen.
    QTest::qWait(50);
    const QRect place = dock.geometry();
    ASSERT_TRUE(window->close());
    start();
    EXPECT_EQ(window->findChild<QDockWidget*>("Shader")->geometry(), place);

    window->findChild<QDockWidget*>("Shader")->close();
    action("Light or Dark Theme").trigger();
    ASSERT_TRUE(window->close());
    start();
    EXPECT_TRUE(window->findChild<QDockWidget*>("Shader")->isHidden());
    EXPECT_GT(window->palette().window().color().lightness(), 200);
}

TEST_F(Inspectors, ThePickerKeepsAColorAboveOne)
{
    start({plainShader("glowColor", "uniform vec3 glowColor = vec3(2.0, 1.4, 0.8);")});
    QTest::mouseClick(field("uniforms.glowColor").editor().findChild<QToolButton*>(), Qt::LeftButton);
    auto* dialog = qobject_cast<QColorDialog*>(QApplication::activeModalWidget());
    QColor nudged = dialog->currentColor();
    nudged.setBlue(nudged.blue() + 1);
    dialog->setCurrentColor(nudged);
    dialog->accept();
    const std::vector<double>& color = scene().uniforms.at("glowColor").numbers;
    EXPECT_TRUE(near({color[0], color[1], color[2]}, {2, 1.4, 0.8 + 2.0 / 255}, 0.005));
}

TEST_F(Inspectors, ATexturesSlotSaysHowAutoReadsIt)
{
    start({plainShader("texture(aoMap, vec2(0)).rgb * texture(wood, vec2(0)).rgb",
                       "uniform sampler2D aoMap, wood;")});
    for (const char* sampler : {"textures.aoMap.source", "textures.wood.source"})
        document->history().set(sampler, QString("checker"));
    const auto readings = [this] {
        field("textures.wood.source");
        QStringList found;
        for (const TextureWell* well : window->findChildren<TextureWell*>())
            if (well->isVisible())
                found << well->accessibleDescription();
        return found.join("; ");
    };
    EXPECT_TRUE(eventually([&] { return readings() == "Auto: read as data; Auto: read as color"; }));
    document->history().set("textures.aoMap.content", static_cast<int>(TextureContent::Color));
    EXPECT_TRUE(eventually([&] { return readings().startsWith("Read as color;"); }));
}

} // namespace
} // namespace lambent::test
