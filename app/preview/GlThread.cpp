#include "preview/GlThread.h"

#include "base/CompilerThread.h"
#include "base/OpenGlUnavailable.h"
#include "base/OpenGlVersions.h"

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

} // namespace

GlThread::GlThread()
{
    m_surface.create();
    m_context->setShareContext(QOpenGLContext::globalShareContext());
    if (!createNewest(*m_context) || !m_context->makeCurrent(&m_surface))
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
    m_thread = makeCompilerThread([this, work = std::move(work)] {
        m_context->makeCurrent(&m_surface);
        work();
        m_context.reset();
    });
    m_context->moveToThread(m_thread.get());
    m_thread->start();
}

} // namespace lambent
