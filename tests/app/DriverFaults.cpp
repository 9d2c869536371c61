#include "DriverFaults.h"

#include <epoxy/gl.h>

#include <atomic>

namespace lambent::test {
namespace {

/// Global, since the driver's functions take no context of ours.
struct Wrapped {
    PFNGLCOMPILESHADERPROC compile = nullptr;
    PFNGLGETERRORPROC getError = nullptr;
    QByteArray word;
    std::function<void()> onStall;
    std::atomic<bool> stalling = false;
};

Wrapped& wrapped()
{
    static Wrapped state;
    return state;
}

void compileOrStall(GLuint shader)
{
    QByteArray text(1 << 16, '\0');
    glGetShaderSource(shader, static_cast<GLsizei>(text.size()), nullptr, text.data());
    if (text.contains(wrapped().word)) {
        wrapped().onStall();
        wrapped().stalling.wait(true);
    }
    wrapped().compile(shader);
}

} // namespace

StalledCompiler::StalledCompiler(const QByteArray& word, const std::function<void()>& onStall)
{
    wrapped().word = word;
    wrapped().onStall = onStall;
    wrapped().stalling = true;
    wrapped().compile = std::exchange(epoxy_glCompileShader, compileOrStall);
}

StalledCompiler::~StalledCompiler()
{
    epoxy_glCompileShader = wrapped().compile;
    wrapped().stalling = false;
    wrapped().stalling.notify_all();
}

LostContext::LostContext()
{
    wrapped().getError = std::exchange(epoxy_glGetError, []() -> GLenum { return GL_CONTEXT_LOST; });
}

LostContext::~LostContext()
{
    epoxy_glGetError = wrapped().getError;
}

} // namespace lambent::test
