#pragma once

#include "Waiting.h"

#include "editor/CodeEditor.h"
#include "fields/Field.h"
#include "support/Rendering.h"
#include "viewport/Viewport.h"
#include "window/MainWindow.h"

#include <QSettings>

class QAbstractButton;
class QFileDialog;

namespace lambent::test {

/// The real window, on a real X display.
class Window : public testing::Test {
protected:
    /// As a new run of the program would, with the same settings and drafts.
    void start(const QStringList& inputs = {}, bool waitForPicture = true);
    /// A shader that covers the viewport with `color`.
    QString plainShader(const QByteArray& color, const QByteArray& declarations = {}) const;

    CodeEditor& editor() const;
    Viewport& viewport() const { return *window->findChild<Viewport*>(); }
    const Scene& scene() const { return document->scene(); }
    /// Brings its panel to the front.
    Field& field(const QString& path) const;
    /// By accessible name or text.
    QAbstractButton& button(const QString& name) const;
    QAction& action(const QString& text) const;
    /// The text of the bars that show.
    QString notices() const;

    /// As the X server shows it.
    QImage onScreen() const;
    testing::AssertionResult shows(dvec3 levels) const;
    /// Waits for the refined frame of the present scene.
    QImage settled() const;

    void press(const char* shortcut) const;
    void type(const QString& text) const;
    /// Types into the number box of a field.
    void enter(const QString& path, const QString& text) const;
    void replace(const QString& old, const QString& text) const;
    void drag(QWidget& widget, QPoint from, QPoint to, Qt::MouseButton mouseButton = Qt::LeftButton) const;
    void drop(QWidget& widget, const QStringList& files) const;
    /// Answers the next modal dialog: a message by the button's text, a file dialog with the path.
    void answer(const QString& reply);
    static void choose(QFileDialog& dialog, const QString& path);

    Folder data;
    Folder folder;
    QSettings settings{data.path("settings.ini"), QSettings::IniFormat};
    std::unique_ptr<Document> document;
    std::unique_ptr<MainWindow> window;
    QStringList asked; ///< The text of each dialog that was answered.
};

} // namespace lambent::test
