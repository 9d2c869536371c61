#include "Window.h"

#include "fields/NumberBox.h"
#include "panels/EditorTabs.h"
#include "window/Notice.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QDockWidget>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QScreen>
#include <QWindow>

namespace lambent::test {
namespace {

/// After a dialog, there is no window manager to give the keyboard back.
QWidget& focused(QWidget& window)
{
    const auto hasKeyboard = [&window] {
        if (!QApplication::activeWindow() && !QApplication::activeModalWidget() &&
            !QApplication::activePopupWidget())
            window.activateWindow();
        return QApplication::focusWidget() != nullptr;
    };
    if (!eventually(hasKeyboard))
        throw std::runtime_error("nothing has the keyboard");
    return *QApplication::focusWidget();
}

} // namespace

void Window::start(const QStringList& inputs, bool waitForPicture)
{
    window.reset();
    document.reset();
    document = std::make_unique<Document>(data.path());
    window = std::make_unique<MainWindow>(*document, settings);
    window->openAtStart(inputs, {});
    window->setGeometry(0, 0, 1366, 740);
    window->show();
    window->activateWindow();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
    if (waitForPicture)
        settled();
}

QString Window::plainShader(const QByteArray& color, const QByteArray& declarations) const
{
    return folder.write("plain.frag", "#version 330 core\n" + declarations +
                                          "\nout vec4 result;\nvoid main()\n{\n    result = vec4(" + color +
                                          ", 1.0);\n}\n");
}

CodeEditor& Window::editor() const
{
    return *window->findChild<EditorTabs*>()->currentEditor();
}

Field& Window::field(const QString& path) const
{
    for (QDockWidget* dock : window->findChildren<QDockWidget*>()) {
        dock->raise();
        QTest::qWait(1);
        for (Field* found : dock->findChildren<Field*>(path))
            if (found->isVisible())
                return *found;
    }
    throw std::runtime_error("no field " + path.toStdString());
}

QAbstractButton& Window::button(const QString& name) const
{
    for (QAbstractButton* found : window->findChildren<QAbstractButton*>())
        if (found->isVisible() && (found->accessibleName() == name || found->text() == name))
            return *found;
    throw std::runtime_error("no button " + name.toStdString());
}

QAction& Window::action(const QString& text) const
{
    for (QAction* found : window->findChildren<QAction*>())
        if (found->text().remove('&') == text)
            return *found;
    throw std::runtime_error("no action " + text.toStdString());
}

QString Window::notices() const
{
    QString texts;
    for (const Notice* notice : window->findChildren<Notice*>())
        texts += notice->isVisible() ? notice->text() : QString();
    return texts;
}

QImage Window::onScreen() const
{
    const QPoint corner = viewport().mapToGlobal(QPoint());
    return window->screen()
        ->grabWindow(0, corner.x(), corner.y(), viewport().width(), viewport().height())
        .toImage();
}

testing::AssertionResult Window::shows(dvec3 levels) const
{
    const auto matches = [&] {
        const QImage image = onScreen();
        return near(levelsAt(image, image.rect().center()), levels);
    };
    eventually(matches);
    return matches();
}

QImage Window::settled() const
{
    const Preview& preview = window->preview();
    const bool done = eventually([&] {
        return preview.frame().refined && areAlike(preview.frame().scene, scene()) &&
               document->assets().loading().isEmpty() &&
               preview.frame().size == viewport().size() * viewport().devicePixelRatioF();
    });
    EXPECT_TRUE(done) << listed(preview.problems()) << "The frame is " << preview.frame().size.width()
                      << " wide at coarseness " << preview.frame().coarseness << ", and the viewport "
                      << viewport().width();
    return viewport().pictureWidget().grabFramebuffer();
}

void Window::press(const char* shortcut) const
{
    const QKeyCombination key = QKeySequence(shortcut)[0];
    QTest::keyClick(&focused(*window), key.key(), key.keyboardModifiers());
}

void Window::type(const QString& text) const
{
    QTest::keyClicks(&focused(*window), text);
}

void Window::enter(const QString& path, const QString& text) const
{
    NumberBox& box = *field(path).findChild<NumberBox*>();
    box.setFocus();
    box.selectAll();
    type(text);
    press("Return");
}

void Window::replace(const QString& old, const QString& text) const
{
    editor().setFocus();
    editor().moveCursor(QTextCursor::Start);
    ASSERT_TRUE(editor().find(old, QTextDocument::FindCaseSensitively)) << old.toStdString();
    type(text);
}

void Window::drag(QWidget& widget, QPoint from, QPoint to, Qt::MouseButton mouseButton) const
{
    // Through the window, so that focus and the mouse grab are as for a real mouse.
    QWindow* handle = window->windowHandle();
    const auto inWindow = [&](QPoint point) { return widget.mapTo(window.get(), point); };
    QTest::mousePress(handle, mouseButton, {}, inWindow(from));
    for (int step = 1; step <= 4; ++step)
        QTest::mouseMove(handle, inWindow(from + (to - from) * step / 4));
    QTest::mouseRelease(handle, mouseButton, {}, inWindow(to));
}

void Window::drop(QWidget& widget, const QStringList& files) const
{
    QList<QUrl> urls;
    for (const QString& file : files)
        urls << QUrl::fromLocalFile(file);
    QMimeData mime;
    mime.setUrls(urls);
    const QPoint at = widget.mapTo(window.get(), widget.rect().center());
    QDragEnterEvent enter(at, Qt::CopyAction, &mime, Qt::LeftButton, {});
    QApplication::sendEvent(window->windowHandle(), &enter);
    QDropEvent release(at, Qt::CopyAction, &mime, Qt::LeftButton, {});
    QApplication::sendEvent(window->windowHandle(), &release);
    QTest::qWait(1);
}

void Window::choose(QFileDialog& dialog, const QString& path)
{
    // A file that is selected in the list would go before the name that is typed.
    for (QAbstractItemView* list : dialog.findChildren<QAbstractItemView*>())
        list->clearSelection();
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
    static_cast<QDialog&>(dialog).accept();
}

void Window::answer(const QString& reply)
{
    auto* poll = new QTimer(window.get());
    QObject::connect(poll, &QTimer::timeout, poll, [this, poll, reply] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
            for (QAbstractButton* choice : box->buttons()) {
                if (choice->text().remove('&') == reply) {
                    asked << box->text();
                    poll->stop();
                    choice->click();
                }
            }
        } else if (qobject_cast<QFileDialog*>(dialog) && reply.startsWith('/')) {
            asked << dialog->windowTitle();
            poll->stop();
            choose(*static_cast<QFileDialog*>(dialog), reply);
        }
    });
    poll->start(10);
}

} // namespace lambent::test
