#pragma once

#include "Window.h"

namespace lambent::test {

/// The window, with ways to work in its editor by real keys and clicks.
class Coder : public Window {
protected:
    /// Opens a fragment shader with an output named `result`. A $ in `code` is the caret.
    void write(const QByteArray& code);
    /// Without what write() has put before it.
    QString code() const;
    /// Line breaks and tabs too.
    void typeKeys(const QString& text) const;
    /// In the window: the middle of the first character of that text.
    QPoint pointAt(const QString& text) const;
    QWindow* handle() const { return window->windowHandle(); }
    /// Waits until the pop-up's list starts with that label.
    bool lists(const QString& label) const;
    /// Waits until the window is back from a pop-up or a dialog, with the focus in the editor.
    bool isBackInEditor() const;
};

} // namespace lambent::test
