#include "Desk.h"

#include <QHash>
#include <QtEndian>

#include <stdexcept>

// After Qt's, whose names these headers define as macros.
#include <X11/XWDFile.h>
#include <X11/extensions/XTest.h>

namespace lambent::test {

struct Desk::Connection : std::unique_ptr<Display, decltype(&XCloseDisplay)> {
    Connection() : unique_ptr(XOpenDisplay(nullptr), XCloseDisplay) {}
};

Desk::Desk()
    : m_connection(std::make_unique<Connection>()),
      m_file(qEnvironmentVariable("LAMBENT_SCREEN_FOLDER") + "/Xvfb_screen0")
{
    const uchar* dump = m_file.open(QIODevice::ReadOnly) ? m_file.map(0, m_file.size()) : nullptr;
    if (!dump || !*m_connection)
        throw std::runtime_error("run this with tools/benchmark");
    const auto* header = reinterpret_cast<const XWDFileHeader*>(dump);
    m_pixels = dump + qFromBigEndian(header->header_size) + qFromBigEndian(header->ncolors) * sizeof(XWDColor);
    m_stride = qFromBigEndian(header->bytes_per_line);
}

Desk::~Desk() = default;

const QRgb* Desk::rowAt(int y) const
{
    return reinterpret_cast<const QRgb*>(m_pixels + y * m_stride);
}

QRgb Desk::pixel(QPoint at) const
{
    return rowAt(at.y())[at.x()] & RGB_MASK;
}

size_t Desk::hashOfRow(const QRect& rect) const
{
    return qHashBits(rowAt(rect.y()) + rect.x(), sizeof(QRgb) * static_cast<size_t>(rect.width()));
}

void Desk::moveMouse(QPoint to)
{
    XTestFakeMotionEvent(m_connection->get(), 0, to.x(), to.y(), CurrentTime);
    XFlush(m_connection->get());
}

void Desk::setButton(bool down)
{
    XTestFakeButtonEvent(m_connection->get(), Button1, down, CurrentTime);
    XFlush(m_connection->get());
}

void Desk::click(QPoint at)
{
    Display* display = m_connection->get();
    moveMouse(at);
    Window root = DefaultRootWindow(display);
    Window under = None;
    QPoint same;
    XTranslateCoordinates(display, root, root, at.x(), at.y(), &same.rx(), &same.ry(), &under);
    XSetInputFocus(display, under, RevertToPointerRoot, CurrentTime);
    setButton(true);
    setButton(false);
}

void Desk::press(std::initializer_list<const char*> keys)
{
    Display* display = m_connection->get();
    const auto send = [display](const char* key, bool down) {
        XTestFakeKeyEvent(display, XKeysymToKeycode(display, XStringToKeysym(key)), down, CurrentTime);
    };
    for (const char* key : keys)
        send(key, true);
    for (auto key = std::rbegin(keys); key != std::rend(keys); ++key)
        send(*key, false);
    XFlush(display);
}

} // namespace lambent::test
