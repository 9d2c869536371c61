#include "Coder.h"

#include "document/Saving.h"
#include "editor/Gutter.h"
#include "editor/SuggestionList.h"
#include "editor/Tip.h"
#include "panels/EditorTabs.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QListWidget>
#include <QTextBlock>
#include <QTreeWidget>

namespace lambent::test {
namespace {

class Editing : public Coder {
protected:
    bool suggests(const QString& name) const
    {
        return eventually([&] { return editor().findChild<SuggestionList*>()->names().value(0) == name; });
    }

    bool tells(const char* tip, const QString& html) const
    {
        const Tip* label = editor().findChild<Tip*>(tip);
        return eventually([&] { return label->isVisible() && label->text().contains(html); });
    }

    Location caret() const { return window->findChild<EditorTabs*>()->caret(); }
    QString selected() const { return editor().textCursor().selectedText(); }
};

TEST_F(Editing, AStatementIsWrittenFromSuggestions)
{
    write("void main() {\n    vec3 warmShade = vec3(1.0, 0.6, 0.2);\n    result = vec4(0.0);$\n}");
    typeKeys("\nres");
    ASSERT_TRUE(suggests("result"));
    typeKeys("\t.rg");
    ASSERT_TRUE(suggests("rg"));
    press("Down");
    typeKeys("\n = wS");
    ASSERT_TRUE(suggests("warmShade"));
    const QTreeWidget* list = editor().findChild<SuggestionList*>()->findChild<QTreeWidget*>();
    QTest::mouseClick(list->viewport(), Qt::LeftButton, {},
                      list->visualItemRect(list->topLevelItem(0)).center());
    typeKeys(" * powe");
    ASSERT_TRUE(suggests("power"));
    typeKeys("\t(");
    EXPECT_TRUE(tells("Signature", ">float base</b>"));
    typeKeys("0.5, ");
    EXPECT_TRUE(tells("Signature", ">float exponent</b>"));
    typeKeys("1.0);");
    EXPECT_TRUE(eventually([this] { return !editor().findChild<Tip*>("Signature")->isVisible(); }));
    EXPECT_TRUE(editor().toPlainText().startsWith("#version 330 core\n#include <lambent/math.glsl>\n"));
    EXPECT_TRUE(code().contains("\n    result.rgb = warmShade * power(0.5, 1.0);\n"));
    EXPECT_TRUE(shows({127.5, 76.5, 25.5}));
}

TEST_F(Editing, EnterAfterAWholeWordBreaksTheLineAndEscapeDismisses)
{
    write("float a, ab;\nvoid main() { result = vec4($0); }");
    press("Delete");
    typeKeys("a");
    ASSERT_TRUE(suggests("a"));
    typeKeys("\n+ mi");
    ASSERT_TRUE(suggests("min"));
    press("Esc");
    typeKeys("\n");
    EXPECT_EQ(code(), "float a, ab;\nvoid main() { result = vec4(a\n+ mi\n); }");
}

TEST_F(Editing, IncludesComeFromAFolderOfThePreferences)
{
    const Folder shelf;
    shelf.write("kit/color/teal.glsl", "#include \"../one.glsl\"\nconst vec4 teal = vec4(0, one, one, 1);");
    shelf.write("kit/one.glsl", "const float one = 1.0;");
    write("$\nvoid main() { result = vec4(0.0); }");
    action("Preferences…").trigger();
    answer(shelf.path());
    QTest::mouseClick(&button("&Add a Folder…"), Qt::LeftButton);
    QTest::keyClick(QApplication::activeModalWidget(), Qt::Key_Escape);
    ASSERT_TRUE(isBackInEditor());

    typeKeys("#include \"k");
    ASSERT_TRUE(suggests("kit/"));
    typeKeys("\tc");
    ASSERT_TRUE(suggests("color/"));
    typeKeys("\t");
    ASSERT_TRUE(suggests("teal.glsl"));
    typeKeys("\t");
    replace("vec4(0.0)", "teal ");
    EXPECT_EQ(code(), "#include \"kit/color/teal.glsl\"\nvoid main() { result = teal ; }");
    EXPECT_TRUE(shows({0, 255, 255}));
    EXPECT_EQ(window->findChild<EditorTabs*>()->count(), 1);

    QTest::mouseClick(handle(), Qt::LeftButton, Qt::ControlModifier, pointAt("teal ;"));
    EXPECT_TRUE(eventually([&] { return caret() == Location{shelf.path("kit/color/teal.glsl"), 2, 12}; }));
    press("F2");
    EXPECT_TRUE(eventually([] {
        return QApplication::activePopupWidget()->findChild<QLabel*>()->text().contains("belongs to a library");
    }));
    press("Esc");
    ASSERT_TRUE(isBackInEditor());
    press("Shift+F12");
    EXPECT_EQ(caret().file, folder.path("code.frag"));

    saveScene(*document, folder.path("scene.lambent"));
    start({folder.path("scene.lambent")});
    EXPECT_TRUE(shows({0, 255, 255}));
    EXPECT_FALSE(QFile::exists(folder.path("scene-shaders")));
}

TEST_F(Editing, HoveringDescribesAndTheCaretMarksUses)
{
    write("// Is <b>not</b> markup.\nfloat gray = 0.5;\nvoid main() { { int gray; } result = vec4(gr$ay + "
          "mix(0.0, 0.0, 0.0)); }");
    EXPECT_TRUE(eventually([this] { return editor().highlights(CodeEditor::Highlight::Uses).size() == 2; }));
    QTest::mouseMove(handle(), pointAt("ay +"));
    EXPECT_TRUE(tells("Description", "Is &lt;b&gt;not&lt;/b&gt; markup."));
    editor().select({static_cast<int>(editor().toPlainText().indexOf("mix"))});
    press("Shift+F1");
    EXPECT_TRUE(tells("Description", "Blends from a"));
}

TEST_F(Editing, JumpsToFunctionsLinesDefinitionsAndBrackets)
{
    start({"phong"});
    const auto lineOf = [this](const char* text) { return editor().document()->find(text).blockNumber() + 1; };
    press("Ctrl+Shift+O");
    typeKeys("glo");
    ASSERT_TRUE(lists("gloss"));
    press("Return");
    EXPECT_TRUE(eventually([&] { return caret().line == lineOf("float gloss("); }));
    press("Down");
    press("Ctrl+Shift+B");
    EXPECT_EQ(caret().line, lineOf("return exp(") + 1);
    press("Ctrl+G");
    typeKeys(QString("%1:20\n").arg(lineOf("= toLight(")));
    EXPECT_EQ(editor().wordAtCaret(), "toLight");
    press("F12");
    EXPECT_TRUE(eventually([&] { return caret().file.endsWith("lambent/lights.glsl"); }));
    EXPECT_EQ(editor().textCursor().block().text(), "vec3 toLight(Light light, vec3 P)");
}

TEST_F(Editing, ARenameReachesTheOtherStageAndARefusalChangesNothing)
{
    start({"phong"});
    const QImage before = settled();
    ASSERT_TRUE(editor().find("worldNormal"));
    press("F2");
    typeKeys("texCoord\n");
    EXPECT_TRUE(eventually([] {
        return QApplication::activePopupWidget()->findChild<QLabel*>()->text().contains("already means");
    }));
    EXPECT_FALSE(document->isModified());
    press("Ctrl+A");
    typeKeys("facingOut\n");
    ASSERT_TRUE(isBackInEditor());
    for (const char* file : {standardVertexShader, standardFragmentShader})
        EXPECT_EQ(document->sources().find(file)->text().count("facingOut"), 2);
    EXPECT_TRUE(
        eventually([this] { return window->preview().latestBuild().source->words.contains("facingOut"); }));
    EXPECT_EQ(listed(window->preview().latestBuild().diagnostics), "");
    EXPECT_EQ(settled(), before);
}

TEST_F(Editing, FindsAndReplacesByPattern)
{
    const QByteArray text = "$float a1 = 0.1, A2 = 0.2, ba3;\nvoid main() { result = vec4(a1, A2, 0, 1); }";
    write(text);
    press("Ctrl+H");
    typeKeys("a1\n");
    EXPECT_EQ(caret().line, 4);
    press("Shift+Return");
    EXPECT_EQ(caret().line, 3);
    QTest::mouseClick(&button("Regular expression"), Qt::LeftButton);
    QTest::mouseClick(&button("Whole words"), Qt::LeftButton);
    press("Ctrl+A");
    typeKeys("a(\\d");
    EXPECT_TRUE(editor().highlights(CodeEditor::Highlight::Matches).empty());
    typeKeys(")\t");
    EXPECT_EQ(editor().highlights(CodeEditor::Highlight::Matches).size(), 4);
    typeKeys("v$1x\n");
    EXPECT_TRUE(code().startsWith("float v1x = 0.1, A2"));
    EXPECT_EQ(selected(), "A2");
    press("Ctrl+Return");
    EXPECT_EQ(code(), "float v1x = 0.1, v2x = 0.2, ba3;\nvoid main() { result = vec4(v1x, v2x, 0, 1); }");
    press("Esc");
    press("Ctrl+Z");
    EXPECT_TRUE(code().endsWith("vec4(a1, A2, 0, 1); }"));
    press("F3");
    EXPECT_EQ(selected().size(), 2);
}

TEST_F(Editing, MovesDuplicatesAndDeletesLines)
{
    write("void main() { result = vec4(1); }\nint a;\nint $b;\nint c;");
    const auto tail = [this] { return code().section('\n', 1); };
    press("Alt+Up");
    EXPECT_EQ(tail(), "int b;\nint a;\nint c;");
    press("Shift+Down");
    press("Alt+Down");
    press("Alt+Down");
    EXPECT_EQ(tail(), "int c;\nint b;\nint a;");
    press("Ctrl+D");
    EXPECT_EQ(tail(), "int c;\nint b;\nint a;\nint b;\nint a;");
    press("Ctrl+Shift+K");
    EXPECT_EQ(tail(), "int c;\nint b;\nint a;");
    for (int step = 0; step < 4; ++step)
        press("Ctrl+Z");
    EXPECT_FALSE(document->isModified());
}

TEST_F(Editing, FoldsHideLinesUntilTheyAreNeeded)
{
    write("void main()\n{\n    $int a; // }\n    result = vec4(1);\n}\nint end;");
    const auto shown = [this] { return editor().linesInView().size(); };
    press("Ctrl+M");
    EXPECT_EQ(shown(), 6);
    press("Down");
    EXPECT_EQ(caret().line, 7);
    press("Ctrl+F");
    typeKeys("vec4(1");
    EXPECT_EQ(shown(), 8);
    press("Esc");

    auto* gutter = editor().findChild<Gutter*>();
    const double top = editor().rectOf(editor().document()->findBlockByNumber(3)).top();
    QTest::mouseClick(handle(), Qt::LeftButton, {},
                      gutter->mapTo(window.get(), gutter->arrowRect(top).center().toPoint()));
    EXPECT_EQ(shown(), 6);
    EXPECT_FALSE(document->isModified());
    press("Backspace"); // The brace.
    EXPECT_EQ(shown(), 8);
    press("Ctrl+Z");
    press("Ctrl+Shift+M");
    EXPECT_EQ(shown(), 6);
    editor().goTo(4, 1);
    press("Ctrl+Shift+K");
    EXPECT_EQ(code(), "void main()\nint end;");
}

TEST_F(Editing, ASlipIsOneMessageWithTheDriversBeneathAndAFix)
{
    write("void main() {\n    result = vec4(1.0)$;\n}");
    replace("vec4(1.0)", "vec3(0.0, 1.0, 0.0)");
    ASSERT_TRUE(eventually([this] { return hasErrors(window->preview().problems()); }));
    const auto all = window->findChildren<QListWidget*>();
    const QListWidget* list = *std::ranges::find(all, QString("Problems"), &QWidget::accessibleName);
    ASSERT_EQ(list->count(), 1);
    EXPECT_TRUE(list->item(0)->text().contains("'result' is a vec4, but this value is a vec3"));
    EXPECT_TRUE(list->item(0)->data(Qt::UserRole).toString().startsWith("Driver: "));
    press("Shift+F8");
    EXPECT_TRUE(shows({0, 255, 0}));
}

} // namespace
} // namespace lambent::test
