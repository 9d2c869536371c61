#include "Window.h"

#include "opening/Opening.h"
#include "panels/BindingRow.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace lambent::test {
namespace {

constexpr auto sunlit = R"(precision mediump float;
varying vec3 vNormal;
uniform vec3 uLightDirection;
uniform vec3 uLightColor;
void main()
{
    float facing = dot(normalize(vNormal), -uLightDirection);
    gl_FragColor = vec4(uLightColor * step(0.0, facing) * 0.8, 1.0);
}
)";

class Pasting : public Window {
protected:
    void pasteWhole(const QString& text) const
    {
        editor().setFocus();
        QApplication::clipboard()->setText(text);
        press("Ctrl+A");
        press("Ctrl+V");
    }

    QToolButton& dialect() const { return *window->findChild<QToolButton*>("dialect"); }

    void choose(const QString& key, const QString& dropdown, const QString& text) const
    {
        window->findChild<QDockWidget*>("Bindings")->raise();
        ASSERT_TRUE(eventually([&] { return window->findChild<BindingRow*>("bindings." + key) != nullptr; }));
        for (QComboBox* box : window->findChild<BindingRow*>("bindings." + key)->findChildren<QComboBox*>()) {
            if (box->accessibleName() != dropdown)
                continue;
            box->showPopup();
            box->view()->setCurrentIndex(box->model()->index(box->findText(text), 0));
            QTest::keyClick(box->view(), Qt::Key_Return);
        }
    }
};

TEST_F(Pasting, AWholeShaderIsBoundAnewAndAnEditIsNot)
{
    start({folder.write(
        "a.lambent",
        R"({"lambent": 1, "lights": [{"position": [2, 3, 4], "intensity": 1}], "display": {"srgb": true}})")});
    pasteWhole(sunlit);
    EXPECT_TRUE(shows(dvec3(204)));
    EXPECT_EQ(dialect().text(), "GLSL ES 1.00 (WebGL)");
    EXPECT_EQ(scene().lights.at(0).type, LightType::Directional);

    replace("-uLightDirection", "uLightDirection");
    EXPECT_TRUE(shows(dvec3(0)));
    press("Ctrl+S");
    start({folder.path("a.lambent")});
    EXPECT_EQ(levelsAt(settled(), viewport().rect().center()), dvec3(0)) << "The scene has kept the binding.";
    EXPECT_FALSE(document->isModified());

    pasteWhole(editor().toPlainText());
    EXPECT_TRUE(shows(dvec3(204)));
    pasteWhole(sunlit);
    ASSERT_TRUE(eventually([&] { return scene().bindings.contains("uLightDirection"); }));
    press("Ctrl+Z");
    ASSERT_FALSE(editor().toPlainText().contains("-uLightDirection"));
    EXPECT_EQ(levelsAt(settled(), viewport().rect().center()), dvec3(204))
        << "The text has its own bindings back.";
}

TEST_F(Pasting, InferredBindingsFollowARenameAReloadAndAReset)
{
    folder.write(
        "a.frag",
        "#version 330\nuniform vec3 objectColor;\nout vec4 c;\nvoid main() { c = vec4(objectColor, 1); }");
    const auto store = [this](const QByteArray& source) {
        return folder.write(
            "a.lambent",
            R"({"lambent": 1, "shaders": {"fragment": "a.frag"}, "material": {"diffuse": [1, 0, 0], "specular": [0, 1, 0], "emissive": [0, 0, 1]},
            "bindings": {"objectColor": {"origin": "inferred", "source": "material.)" +
                source + "\"}}}");
    };
    start({store("specular")});
    EXPECT_TRUE(shows({0, 255, 0}));
    store("emissive");
    EXPECT_TRUE(shows({0, 0, 255}));
    document->history().stack().undo();
    EXPECT_TRUE(shows({0, 255, 0}));

    editor().setTextCursor(editor().document()->find("objectColor"));
    editor().setFocus();
    press("F2");
    ASSERT_TRUE(eventually([] { return qobject_cast<QLineEdit*>(QApplication::focusWidget()) != nullptr; }));
    press("Ctrl+A");
    type("paint");
    press("Return");
    ASSERT_TRUE(eventually([this] { return scene().bindings.contains("paint"); }));
    EXPECT_FALSE(scene().bindings.contains("objectColor"));
    document->history().stack().undo();
    EXPECT_EQ(scene().bindings.at("objectColor").meaning, Meaning::Specular);

    choose("objectColor", "Source", "Material emissive");
    EXPECT_TRUE(shows({0, 0, 255}));
    Q_EMIT window->findChild<BindingRow*>("bindings.objectColor")->chosen("objectColor", std::nullopt);
    EXPECT_TRUE(shows({255, 0, 0})) << "By its name, it is the diffuse color.";
}

TEST_F(Pasting, UndoBringsThePresetBackWhole)
{
    start();
    const QImage before = settled();
    pasteWhole("void mainImage(out vec4 o, vec2 p) { o = vec4(0.2, 0.4, 0.6, 1); }");
    EXPECT_TRUE(shows({51, 102, 153}));
    EXPECT_EQ(dialect().text(), "Shadertoy");
    press("Ctrl+Z");
    press("Ctrl+Z");
    ASSERT_TRUE(eventually([&] { return dialect().text() == "GLSL 3.30 and later"; }));
    EXPECT_EQ(meanDifference(settled(), before), 0);
    EXPECT_FALSE(document->isModified());
}

TEST_F(Pasting, ASketchLooksAsItDidAtHomeOverAnyPreset)
{
    start({"ripples"});
    pasteWhole("void mainImage(out vec4 o, vec2 p) { o += 0.4; }");
    EXPECT_TRUE(shows(dvec3(102)));
}

TEST_F(Pasting, AChoiceOfBindingOrDialectShowsUndoesAndIsSaved)
{
    start({folder.write(
        "a.frag", "uniform vec3 rimColor;\nvoid main() {\n#ifdef GL_ES\ngl_FragColor = vec4(rimColor.bgr, 1);\n"
                  "#else\ngl_FragColor = vec4(rimColor, 1);\n#endif\n}")});
    EXPECT_TRUE(shows(dvec3(255)));
    EXPECT_FALSE(document->isModified());
    choose("rimColor", "Source", "Material diffuse");
    EXPECT_TRUE(shows({204, 77, 51}));
    document->history().stack().undo();
    EXPECT_TRUE(shows(dvec3(255)));
    const auto labels = window->findChild<BindingRow*>("bindings.rimColor")->findChildren<QLabel*>();
    EXPECT_TRUE(std::ranges::count(labels, QString("not understood"), &QLabel::text) == 1);
    document->history().stack().redo();

    Q_EMIT dialect().menu()->aboutToShow();
    action("GLSL ES 1.00 (WebGL)").trigger();
    EXPECT_TRUE(shows({51, 77, 204}));
    answer(folder.path("a.lambent"));
    press("Ctrl+Shift+S");
    start({folder.path("a.lambent")});
    EXPECT_TRUE(shows({51, 77, 204}));
}

TEST_F(Pasting, ABufferIsAddedPlaysAndHoldsStill)
{
    start({folder.write("a.glsl", "void mainImage(out vec4 o, vec2 p) { o = vec4(texture(iChannel0, "
                                  "vec2(0.5)).r - float(iFrame), 0, 0, 1) * 0.2; }")});
    window->preview().clock().setPlaying(false);
    for (QMenu* menu : window->findChildren<QMenu*>())
        Q_EMIT menu->aboutToShow();
    action("Add Buffer A").trigger();
    ASSERT_TRUE(eventually([&] { return editor().accessibleName() == "bufferA.glsl"; }));
    pasteWhole("void mainImage(out vec4 o, vec2 p) { o = texture(iChannel0, vec2(0.5)) + 1.0; }");
    EXPECT_TRUE(shows({51, 0, 0}));
    window->preview().clock().setPlaying(true);
    ASSERT_TRUE(eventually([&] { return window->preview().frame().time > 0.3; }));
    window->preview().clock().setPlaying(false);
    settled();
    EXPECT_TRUE(shows({51, 0, 0})) << "The buffer has counted each frame once.";
}

constexpr auto exported = R"json({"Shader": {"info": {"name": "Two tones"}, "renderpass": [
    {"type": "image", "name": "Image", "code": "void mainImage(out vec4 o, vec2 p) { o = TONE * texture(iChannel0, vec2(0.5)); o.b = texture(iChannel2, vec2(0.5, 0.1)).r; }",
     "inputs": [{"channel": 0, "ctype": "buffer", "id": 258, "sampler": {"filter": "linear", "wrap": "clamp"}},
                {"channel": 1, "ctype": "music", "src": "/media/a/song.mp3"},
                {"channel": 2, "type": "texture", "filepath": "/media/a/abc.png", "sampler": {"vflip": "true", "filter": "nearest"}},
                {"channel": 3, "type": "texture", "filepath": "/media/a/gone.jpg"}]},
    {"type": "common", "name": "Common", "code": "#define TONE 0.2"},
    {"type": "buffer", "name": "Buf B", "outputs": [{"id": 258}], "code": "void mainImage(out vec4 o, vec2 p) { o = vec4(1, 2, 0, 0); }"},
    {"type": "sound", "name": "Sound", "code": ""}]}})json";

TEST_F(Pasting, ShadertoysExportOpensNamesWhatIsLeftOutAndSavesAsAScene)
{
    QImage picture(1, 2, QImage::Format_RGB32);
    picture.setPixel(0, 0, qRgb(0, 0, 0));
    picture.setPixel(0, 1, qRgb(200, 0, 0));
    ASSERT_TRUE(picture.save(folder.path("abc.png")));
    start({folder.write("sketch.json", exported)});
    EXPECT_TRUE(shows({51, 102, 200}));
    const std::string problems = listed(window->preview().problems());
    for (const char* named : {"sound pass", "iChannel1 has a music input", "gone.jpg"})
        EXPECT_NE(problems.find(named), std::string::npos) << problems;

    answer(folder.path("tones.lambent"));
    press("Ctrl+S");
    QFile::remove(folder.path("sketch.json"));
    start({folder.path("tones.lambent")});
    EXPECT_TRUE(shows({51, 102, 200}));
    EXPECT_THROW(openInputs({folder.write("other.json", "{}")}), Failure);
}

// Also run with QT_SCALE_FACTOR set; see tests/CMakeLists.txt.
TEST_F(Pasting, TheMouseIsInThePicturesPixels)
{
    start({folder.write("a.glsl", "void mainImage(out vec4 o, vec2 p) { o = vec4(iMouse.xy / iResolution.xy, "
                                  "-iMouse.z / iResolution.x, 1); }")});
    const Camera camera = scene().camera;
    const QSize size = viewport().size();
    drag(viewport(), {size.width() / 5, 10}, {3 * size.width() / 5, size.height() / 5});
    EXPECT_TRUE(shows({153, 204, 51}));
    EXPECT_EQ(scene().camera, camera);
}

} // namespace
} // namespace lambent::test
