#include "Coder.h"

#include "editor/Gutter.h"

#include <QApplication>
#include <QColorDialog>
#include <QLineEdit>
#include <QSlider>
#include <QTextBlock>

namespace lambent::test {
namespace {

class Scrub : public Coder {
protected:
    int compiles() const { return window->preview().frame().counts.compiles; }

    /// Waits for a finished picture of the text as it is, with nothing being scrubbed.
    void finish() const
    {
        EXPECT_TRUE(eventually([this] {
            const auto& drawn = window->preview().watch().subject();
            return drawn && drawn->snapshot.sources == document->sources().texts();
        }));
    }
};

TEST_F(Scrub, AHundredStepsOfADragCompileTwiceAndUndoAsOne)
{
    write("void main() { result = vec4(0.0, .5f, 0.0, 1.0); }");
    const int before = compiles();
    const QPoint from = pointAt("0.0");
    QTest::mousePress(handle(), Qt::LeftButton, Qt::ControlModifier, from);
    for (int step = 1; step <= 100; ++step) {
        QTest::mouseMove(handle(), from + QPoint(2 * step, 0));
        ASSERT_TRUE(shows({2.55 * step, 127.5, 0})) << step;
        if (step == 25)
            EXPECT_TRUE(code().contains("vec4(0.25, .5f,"));
    }
    EXPECT_EQ(compiles(), before + 1);
    QTest::mouseRelease(handle(), Qt::LeftButton, Qt::ControlModifier, from + QPoint(200, 0));
    finish();
    EXPECT_EQ(compiles(), before + 2);
    EXPECT_EQ(code(), "void main() { result = vec4(1.0, .5f, 0.0, 1.0); }");
    press("Ctrl+Z");
    EXPECT_FALSE(document->isModified());
    EXPECT_TRUE(shows({0, 127.5, 0}));
}

TEST_F(Scrub, KeysCrossZeroAndEscapeEndsADrag)
{
    write("void main() { result = vec4(0.5-0.$1); }");
    const int before = compiles();
    for (int step = 1; step <= 3; ++step) {
        press("Ctrl+Down");
        EXPECT_TRUE(shows(dvec3(255 * (0.4 + 0.1 * step))));
    }
    press("Ctrl+Shift+Down");
    EXPECT_EQ(code(), "void main() { result = vec4(0.5- -0.21); }");
    finish();
    EXPECT_TRUE(shows(dvec3(255 * 0.71)));
    EXPECT_GT(compiles(), before);

    const QPoint from = pointAt("0.21");
    QTest::mousePress(handle(), Qt::LeftButton, Qt::AltModifier, from);
    QTest::mouseMove(handle(), from + QPoint(82, 0));
    EXPECT_TRUE(shows(dvec3(255 * 0.3)));
    press("Esc");
    QTest::mouseRelease(handle(), Qt::LeftButton, {}, from);
    EXPECT_EQ(code(), "void main() { result = vec4(0.5- -0.21); }");
    EXPECT_TRUE(shows(dvec3(255 * 0.71)));
}

TEST_F(Scrub, AConstantIsCompiledAtEachStep)
{
    write("float a[$2];\nvoid main() { result = vec4(a.length()) / 5.0; }");
    for (int length = 3; length <= 5; ++length) {
        press("Ctrl+Up");
        EXPECT_TRUE(shows(dvec3(51 * length)));
    }
}

TEST_F(Scrub, ASwatchOpensAPickerThatThePictureFollows)
{
    write("void main() {\nvec3 color = vec3(0.2);\nresult = vec4(color, 1); }");
    const QTextBlock line = editor().document()->findBlockByNumber(3);
    auto* gutter = editor().findChild<Gutter*>();
    const QPoint swatch = gutter->swatchRect(editor().rectOf(line).top()).center().toPoint();
    EXPECT_EQ(gutter->grab().toImage().pixelColor(swatch), QColor(51, 51, 51));
    const int before = compiles();
    QTest::mouseClick(handle(), Qt::LeftButton, {}, gutter->mapTo(window.get(), swatch));

    const auto typeColor = [](const char* hex) {
        const auto fields = QApplication::activeModalWidget()->findChildren<QLineEdit*>();
        QLineEdit* html =
            *std::ranges::find_if(fields, [](const QLineEdit* one) { return one->text().startsWith('#'); });
        html->selectAll();
        QTest::keyClicks(html, hex);
        return html;
    };
    typeColor("#ff6600");
    EXPECT_TRUE(shows({255, 102, 0}));
    QLineEdit* html = typeColor("#0099cc");
    EXPECT_TRUE(shows({0, 153, 204}));
    EXPECT_EQ(compiles(), before + 1);
    QTest::keyClick(html, Qt::Key_Return);
    ASSERT_TRUE(isBackInEditor());
    EXPECT_EQ(line.text(), "vec3 color = vec3(0.0, 0.6, 0.8);");

    editor().goTo(4, 1);
    press("Ctrl+K");
    QTest::keyClick(typeColor("#ffffff"), Qt::Key_Escape);
    ASSERT_TRUE(isBackInEditor());
    EXPECT_EQ(line.text(), "vec3 color = vec3(0.0, 0.6, 0.8);");
    press("Ctrl+Z");
    EXPECT_EQ(line.text(), "vec3 color = vec3(0.2);");
}

TEST_F(Scrub, ALiteralBecomesASliderThatKeepsItsValueWhenRenamed)
{
    write("void main() { result = vec4(0.$2); }");
    press("Ctrl+U");
    ASSERT_TRUE(eventually([] { return QApplication::activePopupWidget(); }));
    typeKeys("gray\n");
    ASSERT_TRUE(isBackInEditor());
    EXPECT_EQ(code(), "uniform float gray = 0.2;  // @range 0 1\n\nvoid main() { result = vec4(gray); }");
    ASSERT_TRUE(eventually([this] { return window->findChild<Field*>("uniforms.gray"); }));
    QTest::keyClick(field("uniforms.gray").findChild<QSlider*>(), Qt::Key_End);
    EXPECT_TRUE(shows(dvec3(255)));

    editor().setFocus();
    press("F2");
    typeKeys("level\n");
    ASSERT_TRUE(isBackInEditor());
    EXPECT_EQ(code().count("level"), 2);
    finish();
    EXPECT_TRUE(shows(dvec3(255)));

    typeKeys(" ");
    press("Ctrl+Z");
    press("Ctrl+Z");
    EXPECT_EQ(code().count("gray"), 2);
    EXPECT_TRUE(scene().uniforms.contains("gray"));
    press("Ctrl+Shift+Z");
    EXPECT_EQ(code().count("level"), 2);
    EXPECT_TRUE(scene().uniforms.contains("level"));
}

} // namespace
} // namespace lambent::test
