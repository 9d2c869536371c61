#include "gl/Formats.h"

#include <QHash>

namespace lambent::gl {

Format formatOf(GLenum type)
{
    using enum Scalar;
    static const QHash<GLenum, Format> formats{{GL_FLOAT, {Float, 1}},
                                               {GL_FLOAT_VEC2, {Float, 2}},
                                               {GL_FLOAT_VEC3, {Float, 3}},
                                               {GL_FLOAT_VEC4, {Float, 4}},
                                               {GL_INT, {Int, 1}},
                                               {GL_INT_VEC2, {Int, 2}},
                                               {GL_INT_VEC3, {Int, 3}},
                                               {GL_INT_VEC4, {Int, 4}},
                                               {GL_BOOL, {Int, 1}},
                                               {GL_BOOL_VEC2, {Int, 2}},
                                               {GL_BOOL_VEC3, {Int, 3}},
                                               {GL_BOOL_VEC4, {Int, 4}},
                                               {GL_UNSIGNED_INT, {Uint, 1}},
                                               {GL_UNSIGNED_INT_VEC2, {Uint, 2}},
                                               {GL_UNSIGNED_INT_VEC3, {Uint, 3}},
                                               {GL_UNSIGNED_INT_VEC4, {Uint, 4}},
                                               {GL_DOUBLE, {Double, 1}},
                                               {GL_DOUBLE_VEC2, {Double, 2}},
                                               {GL_DOUBLE_VEC3, {Double, 3}},
                                               {GL_DOUBLE_VEC4, {Double, 4}},
                                               {GL_FLOAT_MAT2, {Float, 2, 2}},
                                               {GL_FLOAT_MAT2x3, {Float, 3, 2}},
                                               {GL_FLOAT_MAT2x4, {Float, 4, 2}},
                                               {GL_FLOAT_MAT3x2, {Float, 2, 3}},
                                               {GL_FLOAT_MAT3, {Float, 3, 3}},
                                               {GL_FLOAT_MAT3x4, {Float, 4, 3}},
                                               {GL_FLOAT_MAT4x2, {Float, 2, 4}},
                                               {GL_FLOAT_MAT4x3, {Float, 3, 4}},
                                               {GL_FLOAT_MAT4, {Float, 4, 4}}};
    return formats.value(type);
}

} // namespace lambent::gl
