#include "preview/GlThread.h"

#include "base/CompilerThread.h"
#include "base/OpenGlUnavailable.h"
#include "base/OpenGlVersions.h"
#include "gl/HeadlessContext.h"

#include <QOpenGLFunctions>

#include <algorithm>

namespace lambent {
namespace {

bool createNewest(QOpenGLContext& context)
{
    if (!context.create() || context.format().version() < leastOpenGl)
        return false;
    if (context.format().version() > leastOpenGl)
        return true;
    return std::ranges::any_of(openGlVersions, [&context](std::pair<int, int> version) {
        QSurfaceFormat format = QSurfaceFormat::defaultFormat();
        format.setVersion(version.first, version.second);
        context.setFormat(format);
        context.setShareContext(QOpenGLContext::globalShareContext());
        return context.create() && context.shareContext();
    });
}

std::unique_ptr<gl::HeadlessContext> tryHeadless()
{
    try {
        return std::make_unique<gl::HeadlessContext>();
    } catch (const OpenGlUnavailable&) {
        return nullptr;
    }
}

} // namespace

GlThread::GlThread(Sharing sharing)
{
    m_surface.create();
    m_context->setShareContext(QOpenGLContext::globalShareContext());
    if (!createNewest(*m_context) || !m_context->makeCurrent(&m_surface))
        throw OpenGlUnavailable("the display offers no OpenGL 3.3 core context");
    // Before Mesa 23, each llvmpipe context looks through the queued work of all others on its display without
    // a lock, and now and then crashes there. A headless context has a display of its own.
    const QByteArray renderer = reinterpret_cast<const char*>(m_context->functions()->glGetString(GL_RENDERER));
    m_keepsApart = sharing == Sharing::NotNeeded && renderer.startsWith("llvmpipe");
    m_context->doneCurrent();
}

GlThread::~GlThread()
{
    if (m_thread)
        m_thread->wait();
}

void GlThread::start(std::function<void()> work)
{
    m_thread = makeCompilerThread([this, work = std::move(work)] {
        const std::unique_ptr<gl::HeadlessContext> apart = m_keepsApart ? tryHeadless() : nullptr;
        if (!apart)
            m_context->makeCurrent(&m_surface);
        work();
        m_context.reset();
    });
    m_context->moveToThread(m_thread.get());
    m_thread->start();
}

} // namespace lambent
