#include "platform/Display.h"

#include <QGuiApplication>

namespace lambent {

bool hasDisplay()
{
#ifdef Q_OS_LINUX
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
#else
    return true;
#endif
}

bool allowsNativeChildWindows()
{
    return QGuiApplication::platformName() == "xcb";
}

} // namespace lambent
