#pragma once

#include "base/Binding.h"
#include "base/Dialect.h"
#include "base/Stage.h"
#include "base/UniformValue.h"

#include <QJsonObject>

#include <optional>

namespace lambent {

enum class Wrap { Repeat, Clamp, Mirror };
enum class Filter { Mipmap, Linear, Nearest };
enum class TextureContent { Auto, Color, Data };

struct Texture {
    QString source;
    Wrap wrap = Wrap::Repeat;
    Filter filter = Filter::Mipmap;
    bool flip = false;
    TextureContent content = TextureContent::Auto;
    QJsonObject unknown;

    bool operator==(const Texture&) const = default;
};

enum class Blend { None, Alpha, Add, Premultiplied, Multiply };
enum class Cull { None, Back, Front };

/// How a program's fragments meet what has been drawn. The depth switches follow from the rest unless set.
struct RenderState {
    Blend blend = Blend::None;
    Cull cull = Cull::None;
    std::optional<bool> depthTest;
    std::optional<bool> depthWrite;
    QJsonObject unknown;

    bool operator==(const RenderState&) const = default;
};

/// Shaders, and all that a scene gives them. One without shaders is not used.
struct Program {
    ShaderPaths shaders;
    std::optional<Dialect> dialect; ///< Recognized unless it is set.
    RenderState state;
    UniformValues uniforms;
    std::map<QString, Texture> textures;
    Bindings bindings;
    QJsonObject unknownShaders;

    bool hasShaders() const { return shaders != ShaderPaths(); }
    bool operator==(const Program&) const = default;
};

} // namespace lambent
