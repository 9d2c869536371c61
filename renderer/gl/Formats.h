#pragma once

#include <epoxy/gl.h>

namespace lambent::gl {

enum class Scalar { Float, Int, Uint, Double };

struct Format {
    Scalar scalar = Scalar::Int;
    int rows = 0; ///< 0 for samplers and the like.
    int columns = 1;
};

/// What one of GL's types, such as GL_FLOAT_VEC3, is made of.
Format formatOf(GLenum type);

} // namespace lambent::gl
