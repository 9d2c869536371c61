#include "gl/Objects.h"

#include "base/OpenGlUnavailable.h"

namespace lambent::gl {

GLuint create(Kind kind)
{
    GLuint name = 0;
    switch (kind) {
    case Kind::Buffer:
        glGenBuffers(1, &name);
        break;
    case Kind::VertexArray:
        glGenVertexArrays(1, &name);
        break;
    case Kind::Texture:
        glGenTextures(1, &name);
        break;
    case Kind::Sampler:
        glGenSamplers(1, &name);
        break;
    case Kind::Framebuffer:
        glGenFramebuffers(1, &name);
        break;
    case Kind::Query:
        glGenQueries(1, &name);
        break;
    case Kind::Program:
        return glCreateProgram();
    case Kind::Shader:
        break; // Needs a stage, so it is adopted instead.
    }
    return name;
}

void destroy(Kind kind, GLuint name)
{
    if (name == 0)
        return;
    switch (kind) {
    case Kind::Buffer:
        return glDeleteBuffers(1, &name);
    case Kind::VertexArray:
        return glDeleteVertexArrays(1, &name);
    case Kind::Texture:
        return glDeleteTextures(1, &name);
    case Kind::Sampler:
        return glDeleteSamplers(1, &name);
    case Kind::Framebuffer:
        return glDeleteFramebuffers(1, &name);
    case Kind::Query:
        return glDeleteQueries(1, &name);
    case Kind::Program:
        return glDeleteProgram(name);
    case Kind::Shader:
        return glDeleteShader(name);
    }
}

Timer::~Timer()
{
    if (m_running)
        stop();
}

void Timer::stop()
{
    m_running = false;
    glEndQuery(GL_TIME_ELAPSED);
}

std::optional<double> Timer::poll() const
{
    GLuint isAvailable = 0;
    glGetQueryObjectuiv(m_query.name(), GL_QUERY_RESULT_AVAILABLE, &isAvailable);
    if (isAvailable == 0)
        return std::nullopt;
    GLuint64 nanoseconds = 0;
    glGetQueryObjectui64v(m_query.name(), GL_QUERY_RESULT, &nanoseconds);
    return static_cast<double>(nanoseconds) / 1e9;
}

SampleCounter::~SampleCounter()
{
    if (m_running)
        glEndQuery(GL_SAMPLES_PASSED);
}

int SampleCounter::finish()
{
    m_running = false;
    glEndQuery(GL_SAMPLES_PASSED);
    GLint count = 0;
    glGetQueryObjectiv(m_query.name(), GL_QUERY_RESULT, &count);
    return count;
}

GLint integer(GLenum name)
{
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

GLenum takeError()
{
    constexpr int kindsOfError = 8;
    const GLenum first = glGetError();
    GLenum code = first;
    for (int i = 0; i < kindsOfError && code != GL_NO_ERROR && code != GL_CONTEXT_LOST; ++i)
        code = glGetError();
    if (code == GL_CONTEXT_LOST ||
        (epoxy_has_gl_extension("GL_ARB_robustness") && glGetGraphicsResetStatusARB() != GL_NO_ERROR))
        throw ContextLost();
    return first;
}

} // namespace lambent::gl
