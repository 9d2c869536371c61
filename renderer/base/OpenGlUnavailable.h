#pragma once

#include <stdexcept>

namespace lambent {

/// Thrown when no OpenGL 3.3 core context can be made.
class OpenGlUnavailable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The driver has been reset, and all that was made with its contexts is gone.
class ContextLost : public OpenGlUnavailable {
public:
    ContextLost() : OpenGlUnavailable("the graphics driver was reset while drawing") {}
};

} // namespace lambent
