#pragma once

#include "assets/Assets.h"
#include "base/RecentCache.h"
#include "gl/Inputs.h"

namespace lambent {

struct SamplerState {
    Wrap wrap = Wrap::Clamp;
    Filter filter = Filter::Linear;
    bool isFarOutside = false;  ///< For a shadow map: clamping gives the farthest depth, and not the edge's.
    bool compares = false;      ///< For a sampler2DShadow.
    std::optional<Wrap> wrapUp; ///< Along v, if that differs.
    bool isBlocky = false;      ///< It is enlarged by the nearest texel, whatever the filter.

    auto operator<=>(const SamplerState&) const = default;
};

class Textures {
public:
    Textures();

    /// `decode` reads an 8-bit picture as sRGB. The picture's bottom row is at v = 0 unless `flip` is set.
    gl::Sampling get(const QImage& image, bool decode, Wrap wrap, Filter filter = Filter::Mipmap,
                     bool flip = false);

    gl::Sampling get(const PartTexture& texture, bool decode);
    /// For a shader that takes the map for the whole value: it is multiplied by `factor`, and a map that is one
    /// channel of its picture is in the first three.
    gl::Sampling asValue(const PartTexture& texture, bool decode, glm::vec3 factor);
    /// A generated texture, or a picture that has been read.
    Asset pictureOf(const QString& source, const Assets& assets);

    /// The texture's picture; without one, white, or flat for a normal map. `srgb` is the display's setting.
    gl::Sampling forSampler(const QString& sampler, const Texture& texture, bool srgb, const Assets& assets);
    /// A texture that has one color all over.
    gl::Sampling plain(glm::vec3 color);
    /// White or black, for a sampler of any type, such as "sampler3D".
    gl::Sampling plain(bool white, const QString& samplerType);
    gl::Sampling generated(const QString& name);
    /// A texture that has been drawn into.
    gl::Sampling drawn(const gl::SharedTexture& texture, const SamplerState& state);
    gl::Sampling neutralFor(const QString& sampler) const;

    const gl::SharedTexture& black() const { return m_black; }

private:
    struct Treatment {
        bool decode = false;
        bool flip = false;
        std::optional<int> grayFrom;
        bool invertsGreen = false; ///< Gloss in place of roughness is read from that channel too.
        glm::vec3 factor{1};

        bool operator==(const Treatment&) const = default;
    };

    gl::SharedTexture upload(const QImage& image, const Treatment& treatment);
    GLuint samplerFor(const PartTexture& texture);
    GLuint samplerFor(const SamplerState& state);
    QImage generatedImage(const QString& name);

    gl::SharedTexture m_white;
    gl::SharedTexture m_black;
    gl::SharedTexture m_flat;
    QHash<QString, QImage> m_generated;
    RecentCache<glm::vec3, gl::SharedTexture> m_colors{16};
    std::map<std::pair<QString, bool>, gl::SharedTexture> m_plainOfType;
    RecentCache<std::pair<qint64, Treatment>, gl::Texture> m_textures{8};
    std::map<SamplerState, gl::Sampler> m_samplers;
};

/// The internal format that holds the picture without loss.
GLenum textureFormatFor(const QImage& image, bool decode);

} // namespace lambent
