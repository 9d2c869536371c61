#include "Coder.h"

#include "document/Saving.h"
#include "panels/VersionStrip.h"

#include <QAccessible>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDockWidget>
#include <QMenu>
#include <QMenuBar>
#include <QTreeWidget>

namespace lambent::test {
namespace {

using Workbench = Coder;

TEST_F(Workbench, GoesBackToAnEarlierLookAndLosesNothing)
{
    write("void main() { result = vec4(1, 0, 0, 1); }");
    const auto has = [this](size_t count) {
        return eventually([&] { return document->versions().all().size() == count; });
    };
    ASSERT_TRUE(has(1));
    replace("1, 0, 0", "0, 0, 1");
    document->history().set("display.exposure", -1.0F);
    ASSERT_TRUE(has(2));
    replace("0, 0, 1", "unfinished ");

    press("Ctrl+Shift+H");
    auto* strip = window->findChild<VersionStrip*>();
    ASSERT_TRUE(eventually([&] { return strip->count() == 2; }));
    EXPECT_EQ(strip->item(0)->icon().pixmap(96, 72).toImage().pixelColor(9, 9), QColor(0, 0, 128));
    QTest::mouseClick(handle(), Qt::LeftButton, {},
                      strip->viewport()->mapTo(window.get(), strip->visualItemRect(strip->item(1)).center()));
    EXPECT_TRUE(shows({255, 0, 0}));
    EXPECT_EQ(code(), "void main() { result = vec4(1, 0, 0, 1); }");

    press("Ctrl+Z");
    EXPECT_TRUE(code().contains("unfinished") && scene().display.exposure == -1);
    press("Ctrl+Shift+Z");

    saveScene(*document, folder.path("kept.lambent"));
    press("Left");
    press("Return");
    EXPECT_TRUE(shows({0, 0, 127.5}));
    press("Home");
    press("Return");
    EXPECT_TRUE(code().contains("unfinished"));
}

TEST(Versions, ThinOutWithAge)
{
    Versions versions;
    const QDateTime start = QDateTime::currentDateTime();
    constexpr int seconds = 3600;
    for (int second = 0; second <= seconds; second += 2)
        versions.add({.time = start.addSecs(second), .texts = {{"a", QString::number(second)}}});
    ASSERT_EQ(versions.all().size(), Versions::most);
    EXPECT_EQ(versions.all().front().time, start);
    for (const int ago : {0, 10, 60, 300, 1800})
        EXPECT_TRUE(std::ranges::any_of(versions.all(), [&](const Version& version) {
            return std::abs(version.time.secsTo(start.addSecs(seconds - ago))) <= ago / 6;
        })) << ago;
}

TEST_F(Workbench, ThePaletteFindsCommandsWithTheirKeysAndPresets)
{
    start({"phong"});
    press("Ctrl+Shift+P");
    typeKeys("wiref");
    ASSERT_TRUE(lists("Wireframe"));
    EXPECT_EQ(QApplication::activePopupWidget()->findChild<QTreeWidget*>()->topLevelItem(0)->text(2), "Ctrl+2");
    press("Return");
    EXPECT_TRUE(eventually([this] { return scene().display.wireframe; }));
    press("Ctrl+Shift+P");
    typeKeys("geometry add\n");
    EXPECT_TRUE(eventually([this] { return !scene().shaders[Stage::Geometry].isEmpty(); }));
    press("Ctrl+P");
    typeKeys("preset ripples\n");
    EXPECT_TRUE(eventually([this] { return document->preset() == "ripples"; }));
}

TEST_F(Workbench, NoKeyIsUsedTwiceOrNeedsAltGr)
{
    start();
    QSet<QString> keys;
    for (const QAction* command : window->findChildren<QAction*>()) {
        for (const QKeySequence& key : command->shortcuts()) {
            const QString name = key.toString();
            EXPECT_FALSE(keys.contains(name)) << name.toStdString();
            EXPECT_FALSE(key[0].keyboardModifiers().testFlags(Qt::ControlModifier | Qt::AltModifier))
                << name.toStdString();
            EXPECT_FALSE(QString("[]{}\\|@~").contains(name.back())) << name.toStdString();
            keys << name;
        }
    }
    EXPECT_GT(keys.size(), 60);
    for (const QMenu* menu : window->menuBar()->findChildren<QMenu*>()) {
        QSet<QKeySequence> letters;
        for (const QAction* command : menu->actions()) {
            const QKeySequence letter = QKeySequence::mnemonic(command->text());
            EXPECT_TRUE(letter.isEmpty() || !letters.contains(letter)) << command->text().toStdString();
            letters << letter;
        }
    }
}

TEST_F(Workbench, EveryControlHasANameAndCanBeReachedByKeys)
{
    start({"pbr"});
    press("F4");
    press("Ctrl+H");
    QSet<const QWidget*> reached;
    const auto tabThrough = [&] {
        for (int presses = 0; presses < 400 && !qobject_cast<CodeEditor*>(QApplication::focusWidget());
             ++presses) {
            reached << QApplication::focusWidget();
            press("Tab");
        }
    };
    tabThrough();
    for (QDockWidget* dock : window->findChildren<QDockWidget*>()) {
        action(QString("The %1 Panel").arg(dock->windowTitle())).trigger();
        QTest::qWait(50);
        tabThrough();
        for (QWidget* control : window->findChildren<QWidget*>()) {
            const bool isPart = control->focusProxy() || control->parentWidget()->focusProxy() == control ||
                                control->inherits("QScrollArea") || control->inherits("QTabBar") ||
                                control == &editor();
            if (!control->isVisible() || !control->isEnabled() || !(control->focusPolicy() & Qt::TabFocus) ||
                isPart)
                continue;
            const QString name = QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name);
            EXPECT_NE(name, "") << control->metaObject()->className() << " in "
                                << control->parent()->metaObject()->className();
            if (dock->isAncestorOf(control))
                EXPECT_TRUE(reached.contains(control)) << name.toStdString();
        }
    }
    press("Ctrl+Shift+E");
    EXPECT_TRUE(editor().hasFocus());
    press("Ctrl+F6");
    press("Ctrl+F6");
    EXPECT_TRUE(viewport().hasFocus());
}

TEST_F(Workbench, PreferencesApplyAtOnceAndAreKept)
{
    const QByteArray text = "$void main() { result = vec4(1, 0, 0, 1); }";
    write(text);
    const double size = editor().font().pointSizeF();
    const QColor background = editor().colors().background;
    action("Preferences…").trigger();
    for (QComboBox* box : QApplication::activeModalWidget()->findChildren<QComboBox*>())
        QTest::keyClick(box, box->accessibleName() == "Tab width" ? Qt::Key_Up : Qt::Key_Down);
    const auto boxes = QApplication::activeModalWidget()->findChildren<QComboBox*>();
    const QString family =
        (*std::ranges::find(boxes, QString("Font"), &QWidget::accessibleName))->currentText();
    EXPECT_NE(editor().colors().background, background);
    QTest::keyClick(QApplication::activeModalWidget(), Qt::Key_Escape);

    write(text);
    EXPECT_EQ(editor().font().pointSizeF(), size + 1);
    EXPECT_EQ(editor().font().family(), family);
    EXPECT_NE(editor().colors().background, background);
    press("Tab");
    EXPECT_TRUE(code().startsWith("   void"));

    replace("1, 0, 0", "0, 1, 0");
    document->history().set("display.exposure", -1.0F);
    EXPECT_TRUE(shows({127.5, 0, 0}));
    press("Ctrl+Return");
    EXPECT_TRUE(shows({0, 127.5, 0}));
    replace("0, 1, 0", "0, 0, 1");
    press("Ctrl+S");
    EXPECT_TRUE(shows({0, 0, 127.5}));
}

TEST_F(Workbench, PastingDoesNothingWhenNoProgramOwnsTheClipboard)
{
    write("void main() { result = vec4(1); }");
    QApplication::clipboard()->clear(QClipboard::Clipboard);
    QApplication::clipboard()->clear(QClipboard::Selection);
    press("Ctrl+V");
    QTest::mouseClick(handle(), Qt::MiddleButton, {}, pointAt("main"));
    EXPECT_EQ(code(), "void main() { result = vec4(1); }");
    action("Make an Exercise…").trigger();
    for (QPlainTextEdit* text : QApplication::activeModalWidget()->findChildren<QPlainTextEdit*>()) {
        const QString before = text->toPlainText();
        QTest::keyClick(text, Qt::Key_V, Qt::ControlModifier);
        EXPECT_EQ(text->toPlainText(), before);
    }
    qobject_cast<QDialog*>(QApplication::activeModalWidget())->done(QDialog::Rejected);
}

} // namespace
} // namespace lambent::test
