#pragma once

#include <array>
#include <cstddef>

namespace lambent {

/// The host that a shader was written for, which decides what it may use without declaring it.
enum class Dialect { Core, Legacy, WebGl1, WebGl2, ThreeJs, BookOfShaders, Sandbox, Shadertoy };

struct DialectInfo {
    const char* key; ///< Its name in a scene file.
    const char* name;
    bool isSketch = false;
};

/// They are in the order of Dialect.
inline constexpr auto dialects =
    std::to_array<DialectInfo>({{"core", "GLSL 3.30 and later"},
                                {"legacy", "GLSL 1.10 to 1.50"},
                                {"es100", "GLSL ES 1.00 (WebGL)"},
                                {"es300", "GLSL ES 3.00 (WebGL 2)"},
                                {"three.js", "three.js"},
                                {"glslviewer", "Book of Shaders, glslViewer", true},
                                {"sandbox", "GLSL Sandbox", true},
                                {"shadertoy", "Shadertoy", true}});

inline const DialectInfo& infoOf(Dialect dialect)
{
    return dialects[static_cast<std::size_t>(dialect)];
}

/// Whether its shaders paint the whole picture, and not a model.
inline bool isSketch(Dialect dialect)
{
    return infoOf(dialect).isSketch;
}

} // namespace lambent
