#pragma once

#include <QFile>
#include <QRect>
#include <QRgb>

#include <memory>

namespace lambent::test {

/// The screen, mouse and keyboard of the Xvfb that tools/benchmark starts. Looking costs the X server nothing.
class Desk {
public:
    /// Throws without that server.
    Desk();
    ~Desk();

    QRgb pixel(QPoint at) const;
    /// Changes with any pixel of the top row.
    size_t hashOfRow(const QRect& rect) const;

    void moveMouse(QPoint to);
    void setButton(bool down);
    /// Also gives the keyboard to the window there, as a window manager would.
    void click(QPoint at);
    /// X's names, held together, such as {"Control_L", "Home"}.
    void press(std::initializer_list<const char*> keys);

private:
    struct Connection;

    const QRgb* rowAt(int y) const;

    std::unique_ptr<Connection> m_connection;
    QFile m_file;
    const uchar* m_pixels = nullptr;
    qsizetype m_stride = 0;
};

} // namespace lambent::test
