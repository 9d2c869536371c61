#include "gl/HeadlessContext.h"

#include "base/OpenGlVersions.h"

#include <QLibrary>

#define EGL_NO_X11
#include <epoxy/egl.h>

#include <array>
#include <vector>

namespace lambent::gl {
namespace {

/// Each GPU first, so that one is used where there is one; then whatever Mesa offers.
std::vector<EGLDisplay> candidateDisplays()
{
    std::vector<EGLDisplay> displays;
    const auto has = [](const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); };
    if (has("EGL_EXT_platform_device") && qEnvironmentVariableIsEmpty("LIBGL_ALWAYS_SOFTWARE")) {
        std::array<EGLDeviceEXT, 8> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (EGLint i = 0; i < count; ++i)
            displays.push_back(
                eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[static_cast<size_t>(i)], nullptr));
    }
    if (has("EGL_MESA_platform_surfaceless"))
        displays.push_back(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return displays;
}

EGLContext newestContext(EGLDisplay display)
{
    eglBindAPI(EGL_OPENGL_API);
    for (const auto& [major, minor] : openGlVersions) {
        const auto attributes = std::to_array<EGLint>(
            {EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor,
             EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE});
        if (EGLContext context =
                eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data()))
            return context;
    }
    return EGL_NO_CONTEXT;
}

} // namespace

struct HeadlessContext::Egl {
    EGLDisplay display;
    EGLContext context;
};

HeadlessContext::HeadlessContext()
{
    // epoxy aborts if the library is missing.
    if (!QLibrary("EGL", 1).load())
        throw OpenGlUnavailable("libEGL is not installed");

    for (EGLDisplay display : candidateDisplays()) {
        if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr))
            continue;
        EGLContext context = newestContext(display);
        if (context != EGL_NO_CONTEXT && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
            m_egl = std::make_unique<Egl>(Egl{display, context});
            return;
        }
        eglTerminate(display);
    }
    throw OpenGlUnavailable("no EGL driver offers OpenGL 3.3 core");
}

HeadlessContext::~HeadlessContext()
{
    eglMakeCurrent(m_egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(m_egl->display, m_egl->context);
    // EGL would otherwise free its state as the thread ends, which is after QThread::wait() has returned. The
    // program may be exiting by then, and freeing the same.
    eglReleaseThread();
}

} // namespace lambent::gl
