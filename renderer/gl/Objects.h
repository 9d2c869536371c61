#pragma once

#include <epoxy/gl.h>

#include <optional>
#include <utility>

// Move-only owners of GL objects. Each is made and destroyed with its context current.

namespace lambent::gl {

enum class Kind { Buffer, VertexArray, Texture, Sampler, Framebuffer, Query, Program, Shader };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

template <Kind kind>
class Object {
public:
    Object() : m_name(create(kind)) {}
    explicit Object(GLuint adopted) : m_name(adopted) {}
    ~Object() { destroy(kind, m_name); }
    Object(Object&& other) noexcept : m_name(std::exchange(other.m_name, 0)) {}
    Object& operator=(Object&& other) noexcept
    {
        std::swap(m_name, other.m_name);
        return *this;
    }

    GLuint name() const { return m_name; }

private:
    GLuint m_name;
};

using Buffer = Object<Kind::Buffer>;
using VertexArray = Object<Kind::VertexArray>;
using Sampler = Object<Kind::Sampler>;
using Query = Object<Kind::Query>;

/// Switches a capability on for a scope. Between passes, every one is off.
class Enabled {
public:
    explicit Enabled(GLenum capability, bool wanted = true) : m_capability(capability)
    {
        if (wanted)
            glEnable(capability);
    }
    ~Enabled() { glDisable(m_capability); }
    Enabled(const Enabled&) = delete;
    Enabled& operator=(const Enabled&) = delete;

private:
    GLenum m_capability;
};

/// Measures the driver's work on the calls that are made while it lives. Only one can run at a time.
class Timer {
public:
    Timer() { glBeginQuery(GL_TIME_ELAPSED, m_query.name()); }
    ~Timer();

    void stop();
    /// The seconds up to stop(). It never waits, and is empty while the driver has not finished that work.
    std::optional<double> poll() const;

private:
    Query m_query;
    bool m_running = true;
};

/// Counts the samples that are drawn while it lives. Only one can run at a time.
class SampleCounter {
public:
    SampleCounter() { glBeginQuery(GL_SAMPLES_PASSED, m_query.name()); }
    ~SampleCounter();

    /// Ends the counting, and waits for the driver.
    int finish();

private:
    Query m_query;
    bool m_running = true;
};

GLint integer(GLenum name);

/// The first error since the last call; the others are dropped. Throws ContextLost.
GLenum takeError();

} // namespace lambent::gl
