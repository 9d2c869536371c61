#include "viewport/GlThread.h"

#include "base/OpenGlUnavailable.h"

namespace lambent {

GlThread::GlThread()
{
    m_surface.create();
    m_context->setShareContext(QOpenGLContext::globalShareContext());
    if (!m_context->create() || m_context->format().version() < qMakePair(3, 3) ||
        !m_context->makeCurrent(&m_surface))
        throw OpenGlUnavailable("the display offers no OpenGL 3.3 core context");
    m_context->doneCurrent();
}

GlThread::~GlThread()
{
    if (m_thread)
        m_thread->wait();
}

void GlThread::start(std::function<void()> work)
{
    m_thread.reset(QThread::create([this, work = std::move(work)] {
        m_context->makeCurrent(&m_surface);
        work();
        m_context.reset();
    }));
    constexpr uint stackSize = 64 << 20; // Drivers' compilers recurse deeply on long expressions.
    m_thread->setStackSize(stackSize);
    m_context->moveToThread(m_thread.get());
    m_thread->start();
}

} // namespace lambent
