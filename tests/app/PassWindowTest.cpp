#include "Window.h"

#include "document/Edits.h"
#include "document/PassEdits.h"
#include "panels/BufferView.h"
#include "panels/PassList.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDockWidget>
#include <QMenu>
#include <QTreeWidget>

namespace lambent::test {
namespace {

class PassWindow : public Window {
protected:
    void fragment(const QString& name, const QByteArray& body, const QByteArray& declarations = {}) const
    {
        folder.write(name, "#version 330 core\nin vec2 texCoord;\nout vec4 o;\n" + declarations +
                               "\nvoid main() {\n" + body + "\n}\n");
    }

    /// A ball whose red is a fifth, with more keys as JSON that has ' for ".
    void startWith(QByteArray keys)
    {
        fragment("ball.frag", "o = vec4(0.2, 0, 0, 1);");
        keys = "{'lambent': 2, 'shaders': {'fragment': 'ball.frag'}, 'camera': {'position': [0, 0, 4]}" + keys +
               '}';
        start({folder.write("scene.lambent", keys.replace('\'', '"'))});
    }

    /// The pass "double" writes twice the picture into a target, and "show" adds a fifth of green to that.
    void startWithChain()
    {
        fragment("double.frag", "o = gain * texture(sceneColor, texCoord);",
                 "uniform sampler2D sceneColor; uniform float gain = 2.0;");
        fragment("show.frag", "o = texture(twice, texCoord) + vec4(0, 0.2, 0, 0);", "uniform sampler2D twice;");
        startWith(
            ", 'targets': {'twice': {}}, 'passes': ["
            "{'name': 'double', 'draw': 'screen', 'shaders': {'fragment': 'double.frag'}, 'into': ['twice']},"
            "{'name': 'show', 'draw': 'screen', 'shaders': {'fragment': 'show.frag'}}]");
        ASSERT_TRUE(shows({102, 51, 0}));
    }

    QDockWidget& raise(const QString& panel) const
    {
        QDockWidget& dock = *window->findChild<QDockWidget*>(panel);
        dock.raise();
        QTest::qWait(10);
        return dock;
    }

    PassList& list() const { return *raise("Passes").findChild<PassList*>(); }
    const Answers& answers() const { return window->preview().inspection().answers(); }
    void click(const QString& name) const { QTest::mouseClick(&button(name), Qt::LeftButton); }

    void clickRow(int row, int x = 60) const
    {
        QTest::mouseClick(list().viewport(), Qt::LeftButton, {},
                          {x, list().visualItemRect(list().item(row)).center().y()});
    }

    void addPass(const QString& title) const
    {
        for (QMenu* menu : raise("Passes").findChildren<QMenu*>())
            Q_EMIT menu->aboutToShow();
        action(title).trigger();
    }

    QString passNames() const
    {
        QStringList names;
        for (const Pass& pass : scene().passes)
            names << pass.name;
        return names.join(' ');
    }

    testing::AssertionResult edits(const QString& text) const
    {
        return eventually([&] { return editor().toPlainText().contains(text); })
                   ? testing::AssertionSuccess()
                   : testing::AssertionFailure() << editor().toPlainText().toStdString();
    }
};

TEST_F(PassWindow, EveryTemplateWorksAsItComesAndUndoesAsOneStep)
{
    start({"phong"});
    const Scene before = scene();
    const QImage plain = settled();
    for (const char* title : {"Outline", "Post Effect", "Bloom", "Shadow Map", "Compute"}) {
        addPass(title);
        EXPECT_FALSE(scene().passes.empty()) << title;
        EXPECT_TRUE(settled() != plain) << title;
        EXPECT_EQ(listed(window->preview().problems()), "") << title;
        press("Ctrl+Z");
        EXPECT_TRUE(scene() == before) << title;
        EXPECT_TRUE(settled() == plain) << title;
    }
}

TEST_F(PassWindow, PassesAreSwitchedOffReorderedAndRemovedAndAllOfThatUndoes)
{
    fragment("half.frag", "o = 0.5 * texture(sceneColor, texCoord);", "uniform sampler2D sceneColor;");
    fragment("more.frag", "o = 0.2 + texture(sceneColor, texCoord);", "uniform sampler2D sceneColor;");
    startWith(", 'passes': [{'name': 'more', 'draw': 'screen', 'shaders': {'fragment': 'more.frag'}},"
              "{'name': 'half', 'draw': 'screen', 'shaders': {'fragment': 'half.frag'}}]");
    const Scene before = scene();
    EXPECT_TRUE(shows({51, 25.5, 25.5}));
    clickRow(2);
    EXPECT_TRUE(edits("0.5 *"));
    click("Run this pass earlier");
    EXPECT_TRUE(shows({76.5, 51, 51}));
    clickRow(2, 14);
    EXPECT_TRUE(shows({25.5, 0, 0}));
    clickRow(1);
    click("Remove this pass");
    EXPECT_TRUE(shows({51, 0, 0}));
    EXPECT_FALSE(passNames().contains("half"));
    for (int step = 0; step < 3; ++step)
        press("Ctrl+Z");
    EXPECT_EQ(passNames(), "more half");
    EXPECT_TRUE(shows({51, 25.5, 25.5}));
}

TEST_F(PassWindow, AnEditToAPassShowsAndAnErrorKeepsTheLastPicture)
{
    startWithChain();
    clickRow(1);
    ASSERT_TRUE(edits("gain *"));
    replace("gain *", "1.5 * gain *");
    EXPECT_TRUE(shows({153, 51, 0}));
    replace("1.5 *", "oops *");
    ASSERT_TRUE(eventually([&] { return hasErrors(window->preview().problems()); }));
    EXPECT_EQ(fileNameOf(window->preview().problems().front().location.file), "double.frag");
    EXPECT_TRUE(shows({153, 51, 0}));
}

TEST_F(PassWindow, EachPassHasItsTimeAndAThumbnailThatShowsItsTarget)
{
    startWith("");
    settled();
    raise("Passes");
    ASSERT_TRUE(eventually([&] { return answers().passes.size() == 1; }));
    EXPECT_GT(answers().passes[0].seconds, 0);

    startWithChain();
    raise("Passes");
    ASSERT_TRUE(eventually([&] { return answers().passes.size() == 3; }));
    const QImage thumbnail = answers().passes[1].pictures.at(0).thumbnail;
    EXPECT_TRUE(near(levelsAt(thumbnail, thumbnail.rect().center()), {102, 0, 0}));
    QTest::qWait(10);
    click("Show twice of double");
    EXPECT_TRUE(shows({102, 0, 0}));
    action("Stop Inspecting").trigger();
    EXPECT_TRUE(shows({102, 51, 0}));
}

TEST_F(PassWindow, TheProbeFollowsATexelToThePassThatWroteItAndComesBack)
{
    startWithChain();
    clickRow(2);
    drag(viewport(), viewport().rect().center(), viewport().rect().center());
    auto& values = *raise("Probe").findChild<QTreeWidget*>();
    const auto follow = [&](const QString& sampler) {
        ASSERT_TRUE(eventually([&] { return !values.findItems(sampler, Qt::MatchExactly).isEmpty(); }));
        QTest::mouseClick(values.viewport(), Qt::LeftButton, {},
                          values.visualItemRect(values.findItems(sampler, Qt::MatchExactly).first()).center());
    };
    follow("twice");
    EXPECT_TRUE(edits("gain *"));
    follow("sceneColor");
    EXPECT_TRUE(edits("vec4(0.2, 0, 0, 1)"));
    EXPECT_NEAR(answers().trace->color.r, 0.2, 1e-6);
    click("Back to the pixel that read this one");
    EXPECT_TRUE(edits("gain *"));
    EXPECT_NEAR(answers().trace->color.r, 0.4, 1e-3);
}

TEST_F(PassWindow, AClickOnAnObjectBringsUpItsShaderAndControls)
{
    fragment("own.frag", "o = vec4(0, level, 0, 1);", "uniform float level = 0.4;");
    startWith(
        ", 'props': [{'position': [0, 0, 2], 'scale': [0.2, 0.2, 0.2], 'shaders': {'fragment': 'own.frag'}}]");
    EXPECT_TRUE(edits("0.2, 0, 0"));
    drag(viewport(), viewport().rect().center(), viewport().rect().center());
    EXPECT_TRUE(edits("level"));
    action("Stop Inspecting").trigger(); // Its mark covers the middle.
    enter("props.0.uniforms.level", "0.8");
    EXPECT_TRUE(shows({0, 204, 0}));
    EXPECT_TRUE(scene().uniforms.empty());
}

TEST_F(PassWindow, APropGetsAShaderOfItsOwnWhichIsSavedWithTheScene)
{
    startWith(", 'props': [{'position': [0, 0, 2], 'scale': [0.2, 0.2, 0.2]}]");
    drag(viewport(), viewport().rect().center(), viewport().rect().center());
    const QDockWidget& panel = raise("Material");
    QComboBox* chooser = nullptr;
    ASSERT_TRUE(eventually([&] {
        for (QComboBox* box : panel.findChildren<QComboBox*>())
            chooser = box->isVisible() && box->accessibleName() == "Shader of the object" ? box : chooser;
        return chooser;
    }));
    chooser->setCurrentIndex(chooser->findData("copy"));
    Q_EMIT chooser->activated(chooser->currentIndex());
    action("Stop Inspecting").trigger();
    ASSERT_TRUE(eventually([&] { return editor().accessibleName() == "prop-1.frag"; }));
    replace("0.2, 0, 0", "0, 0, 0.6");
    EXPECT_TRUE(shows({0, 0, 153}));
    action("Save").trigger();
    EXPECT_TRUE(folder.read("ball.frag").contains("0.2, 0, 0"));
    start({folder.path("scene.lambent")});
    EXPECT_TRUE(shows({0, 0, 153}));
}

TEST_F(PassWindow, ABufferIsATableWhoseRowsProbeTheirInvocations)
{
    folder.write("squares.comp",
                 "#version 430\nlayout(local_size_x = 8) in;\nbuffer Squares { float square[]; };\n"
                 "void main() { uint i = gl_GlobalInvocationID.x; square[i] = float(i * i); }");
    startWith(", 'passes': [{'name': 'fill', 'draw': 'compute', 'groups': [2, 1, 1], 'shaders': {'compute': "
              "'squares.comp'}}]");
    clickRow(1);
    auto& table = *raise("Passes").findChild<BufferView*>();
    ASSERT_TRUE(eventually([&] { return table.model()->rowCount() == 16; }));
    EXPECT_EQ(table.model()->index(5, 0).data(), "25");
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                      table.visualRect(table.model()->index(3, 0)).center());
    ASSERT_TRUE(eventually([&] { return answers().trace && answers().trace->invocation; }));
    EXPECT_EQ(answers().trace->invocation->x, 3);
}

TEST_F(PassWindow, APassFollowsItsLightWhenAnotherIsRemoved)
{
    startWith(
        ", 'lights': [{}, {}, {}], 'passes': [{'name': 'first', 'light': 0}, {'name': 'last', 'light': 2}]");
    removeLight(document->history(), 0);
    EXPECT_FALSE(scene().passes[0].enabled);
    EXPECT_TRUE(scene().passes[1].enabled);
    EXPECT_EQ(scene().passes[1].light, 1);
}

TEST_F(PassWindow, ATargetOutlastsBeingUncheckedButNotItsPass)
{
    startWithChain();
    editPass(document->history(), "uncheck", 1, [](Pass& pass) { pass.into.clear(); });
    EXPECT_TRUE(scene().targets.contains("twice"));
    editPass(document->history(), "check", 1, [](Pass& pass) { pass.into = {"twice"}; });
    removePass(document->history(), 1);
    EXPECT_TRUE(scene().targets.empty());
}

} // namespace
} // namespace lambent::test
