#pragma once

#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QThread>

namespace lambent {

/// A thread with an OpenGL context of its own.
class GlThread {
public:
    enum class Sharing { WithWindow, NotNeeded };

    /// Throws OpenGlUnavailable.
    explicit GlThread(Sharing sharing = Sharing::NotNeeded);
    ~GlThread();

    /// Runs `work` with the context current. Call it once.
    void start(std::function<void()> work);
    QThread& thread() const { return *m_thread; }

private:
    QOffscreenSurface m_surface;
    std::unique_ptr<QOpenGLContext> m_context = std::make_unique<QOpenGLContext>();
    std::unique_ptr<QThread> m_thread;
    bool m_keepsApart = false;
};

} // namespace lambent
