#include "editor/CodeEditor.h"

#include "support/Folder.h"

#include <QTest>
#include <QTextBlock>

#include <gtest/gtest.h>

namespace lambent::test {
namespace {

class Editor : public testing::Test {
protected:
    void type(const QString& text)
    {
        for (const QChar c : text)
            c == '\n' ? QTest::keyClick(&editor, Qt::Key_Return) : QTest::keyClicks(&editor, c);
    }

    QColor colorAt(int column) const
    {
        for (const auto& range : document.firstBlock().layout()->formats())
            if (column >= range.start && column < range.start + range.length)
                return range.format.foreground().color();
        return {};
    }

    QTextDocument document;
    Highlighting highlighting;
    CodeEditor editor{document, highlighting};
};

TEST_F(Editor, IndentsAsBracesOpenAndClose)
{
    type("void f() { // why\nif (a) {\nb;\n} else {\nc;\n}\n}");
    EXPECT_EQ(document.toPlainText(),
              "void f() { // why\n    if (a) {\n        b;\n    } else {\n        c;\n    }\n}");
}

TEST_F(Editor, OpensALineBetweenBracesAndKeepsTabs)
{
    document.setPlainText("\tf() {}");
    editor.goTo(1, 7);
    type("\nx");
    EXPECT_EQ(document.toPlainText(), "\tf() {\n\t\tx\n\t}");
}

TEST_F(Editor, TogglesCommentsAndIndentationInOneStep)
{
    const QString text = "  a;\n\n    b; // c\n";
    document.setPlainText(text);
    editor.selectAll();
    editor.toggleComment();
    EXPECT_EQ(document.toPlainText(), "  // a;\n\n  //   b; // c\n");
    editor.toggleComment();
    EXPECT_EQ(document.toPlainText(), text);
    QTest::keyClick(&editor, Qt::Key_Tab);
    EXPECT_EQ(document.toPlainText(), "      a;\n\n        b; // c\n");
    QTest::keyClick(&editor, Qt::Key_Z, Qt::ControlModifier);
    EXPECT_EQ(document.toPlainText(), text);
    editor.selectAll();
    QTest::keyClick(&editor, Qt::Key_Backtab);
    EXPECT_EQ(document.toPlainText(), "a;\n\nb; // c\n");
}

TEST_F(Editor, ClosesBracketsAndLetsThemBeTypedOver)
{
    QTest::qWait(1);
    type("f(a[1");
    EXPECT_EQ(document.toPlainText(), "f(a[1])");
    type("], (b)); // (\nif (x) {\ny;");
    EXPECT_EQ(document.toPlainText(), "f(a[1], (b)); // (\nif (x) {\n    y;\n}");
    type("(");
    QTest::keyClick(&editor, Qt::Key_Backspace);
    type("\n}");
    EXPECT_EQ(document.toPlainText(), "f(a[1], (b)); // (\nif (x) {\n    y;\n}");

    document.setPlainText("a + b");
    editor.selectAll();
    QTest::sendKeyEvent(QTest::Click, &editor, Qt::Key_8, "[", Qt::ControlModifier | Qt::AltModifier); // AltGr
    EXPECT_EQ(document.toPlainText(), "[a + b]");
}

TEST_F(Editor, IndentsOneStatementUnderAHeadAndLeavesItToBeBraced)
{
    type("if (a)\nb;\nelse\n{\nc;\n}");
    EXPECT_EQ(document.toPlainText(), "if (a)\n    b;\nelse\n{\n    c;\n}");
    editor.goTo(1, 7);
    type(" {");
    EXPECT_EQ(document.firstBlock().text(), "if (a) {");
}

TEST_F(Editor, PairsBracketsAcrossComments)
{
    QTest::qWait(1);
    editor.insertPlainText("{ /* } */\n// }\n{}}");
    EXPECT_EQ(editor.bracketPair(), (std::vector<Span>{{17, 1}, {0, 1}}));
}

TEST_F(Editor, ColorsGlslInBothThemes)
{
    QTest::qWait(1);
    type("uniform vec3 a = mix(1.5, time); // @color");
    const auto colors = [&] {
        return QSet<QRgb>{colorAt(0).rgb(),  colorAt(8).rgb(),  colorAt(17).rgb(), colorAt(22).rgb(),
                          colorAt(27).rgb(), colorAt(33).rgb(), colorAt(38).rgb()};
    };
    const QSet<QRgb> dark = colors();
    highlighting.setDark(false);
    EXPECT_EQ((dark + colors()).size(), 14);
}

} // namespace
} // namespace lambent::test
