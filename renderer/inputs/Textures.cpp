#include "inputs/Textures.h"

#include "assets/Images.h"
#include "scene/SceneDescription.h"

namespace lambent {
namespace {

gl::SharedTexture plainTexture(glm::vec3 color)
{
    QImage image(1, 1, QImage::Format_RGBA32FPx4);
    *reinterpret_cast<glm::vec4*>(image.bits()) = {color, 1};
    gl::SharedTexture texture = gl::makeTexture({.format = GL_RGBA32F, .size = image.size()});
    texture->upload(image);
    // The software renderer compiles the filter into the shader, and this is its cheapest.
    texture->set(GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    texture->set(GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

void configure(const gl::Sampler& sampler, const SamplerState& state)
{
    const auto [wrap, filter, isFarOutside, compares, wrapUp, isBlocky] = state;
    const auto modeOf = [clamped = isFarOutside ? GL_CLAMP_TO_BORDER : GL_CLAMP_TO_EDGE](Wrap one) {
        return one == Wrap::Repeat ? GL_REPEAT : one == Wrap::Mirror ? GL_MIRRORED_REPEAT : clamped;
    };
    glSamplerParameterfv(sampler.name(), GL_TEXTURE_BORDER_COLOR, glm::value_ptr(glm::vec4(1)));
    glSamplerParameteri(sampler.name(), GL_TEXTURE_COMPARE_MODE,
                        compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE);
    const GLint enlarging = filter == Filter::Nearest ? GL_NEAREST : GL_LINEAR;
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_S, modeOf(wrap));
    glSamplerParameteri(sampler.name(), GL_TEXTURE_WRAP_T, modeOf(wrapUp.value_or(wrap)));
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MAG_FILTER, isBlocky ? GL_NEAREST : enlarging);
    glSamplerParameteri(sampler.name(), GL_TEXTURE_MIN_FILTER,
                        filter == Filter::Mipmap ? GL_LINEAR_MIPMAP_LINEAR : enlarging);
}

} // namespace

GLenum textureFormatFor(const QImage& image, bool decode)
{
    return isHdr(image)                              ? GL_RGBA32F
           : image.format() == QImage::Format_RGBA64 ? GL_RGBA16
           : decode                                  ? GL_SRGB8_ALPHA8
                                                     : GL_RGBA8;
}

Textures::Textures()
    : m_white(plainTexture(glm::vec3(1))), m_black(plainTexture(glm::vec3(0))),
      m_flat(plainTexture({0.5F, 0.5F, 1}))
{
}

gl::SharedTexture Textures::upload(const QImage& image, const Treatment& treatment)
{
    return m_textures.get({image.cacheKey(), treatment}, [&] {
        const QSize largest = QSize(1, 1) * gl::integer(GL_MAX_TEXTURE_SIZE);
        QImage fitted =
            image.scaled(image.size().boundedTo(largest), Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                .convertToFormat(image.format());
        // As stored, sRGB goes nearly as the power 1 / 2.2 of the light.
        const glm::vec4 factor(
            glm::pow(treatment.factor, glm::vec3(treatment.decode && !isHdr(image) ? 1 / 2.2F : 1)),
            treatment.grayFrom == 3 ? treatment.factor.x : 1);
        if (treatment.invertsGreen || factor != glm::vec4(1))
            fitted = repainted(fitted, [&](glm::vec4 texel) {
                texel.g = treatment.invertsGreen ? 1 - texel.g : texel.g;
                return texel * factor;
            });
        gl::Texture made({.format = textureFormatFor(image, treatment.decode),
                          .size = fitted.size(),
                          .levels = gl::levelsFor(fitted.size())});
        made.upload(
            (treatment.decode ? withDeepColorDecoded(fitted) : fitted).mirrored(false, !treatment.flip));
        made.makeMipmaps();
        if (const std::optional<int> channel = treatment.grayFrom)
            for (const GLenum to :
                 std::array<GLenum, 3>{GL_TEXTURE_SWIZZLE_R, GL_TEXTURE_SWIZZLE_G, GL_TEXTURE_SWIZZLE_B})
                made.set(to, GL_RED + std::clamp(*channel, 0, 3));
        return made;
    });
}

gl::Sampling Textures::get(const QImage& image, bool decode, Wrap wrap, Filter filter, bool flip)
{
    return {upload(image, {decode, flip}), samplerFor(SamplerState{wrap, filter})};
}

gl::Sampling Textures::get(const PartTexture& texture, bool decode)
{
    return {upload(texture.image, {.decode = decode, .invertsGreen = texture.isInverted}), samplerFor(texture)};
}

gl::Sampling Textures::asValue(const PartTexture& texture, bool decode, glm::vec3 factor)
{
    return {upload(texture.image, {decode, false, texture.channel, texture.isInverted, factor}),
            samplerFor(texture)};
}

GLuint Textures::samplerFor(const PartTexture& texture)
{
    return samplerFor(SamplerState{.wrap = texture.wrap,
                                   .filter = texture.filter,
                                   .wrapUp = texture.wrapUp,
                                   .isBlocky = texture.isBlocky});
}

GLuint Textures::samplerFor(const SamplerState& state)
{
    const auto [sampler, isNew] = m_samplers.try_emplace(state);
    if (isNew)
        configure(sampler->second, state);
    return sampler->second.name();
}

QImage Textures::generatedImage(const QString& name)
{
    if (!m_generated.contains(name))
        m_generated[name] = generateTexture(name);
    return m_generated[name];
}

Asset Textures::pictureOf(const QString& source, const Assets& assets)
{
    return generatedTextures().contains(source) ? Asset{.image = generatedImage(source)} : assets.value(source);
}

gl::Sampling Textures::generated(const QString& name)
{
    return get(generatedImage(name), false, Wrap::Repeat);
}

gl::Sampling Textures::drawn(const gl::SharedTexture& texture, const SamplerState& state)
{
    if (state.filter == Filter::Mipmap) {
        texture->set(GL_TEXTURE_MAX_LEVEL, gl::levelsFor(texture->layout().size) - 1);
        texture->makeMipmaps();
    }
    return {texture, samplerFor(state)};
}

gl::Sampling Textures::plain(glm::vec3 color)
{
    return {*m_colors.get(color, [color] { return plainTexture(color); })};
}

gl::Sampling Textures::plain(bool white, const QString& samplerType)
{
    static const QHash<QString, GLenum> targets{{"sampler1D", GL_TEXTURE_1D},
                                                {"sampler1DArray", GL_TEXTURE_1D_ARRAY},
                                                {"sampler2D", GL_TEXTURE_2D},
                                                {"sampler2DRect", GL_TEXTURE_RECTANGLE},
                                                {"sampler2DArray", GL_TEXTURE_2D_ARRAY},
                                                {"sampler3D", GL_TEXTURE_3D},
                                                {"samplerCube", GL_TEXTURE_CUBE_MAP},
                                                {"samplerCubeArray", GL_TEXTURE_CUBE_MAP_ARRAY}};
    const bool compares = samplerType.endsWith("Shadow");
    const GLenum target = targets.value(QString(samplerType).remove("Shadow"), GL_TEXTURE_2D);
    if (target == GL_TEXTURE_2D && !compares)
        return {white ? m_white : m_black};
    gl::SharedTexture& texture = m_plainOfType[{samplerType, white}];
    if (texture)
        return {texture};
    texture = gl::makeTexture({.target = target,
                               .format = static_cast<GLenum>(compares ? GL_DEPTH_COMPONENT24 : GL_RGBA8),
                               .size = {1, 1},
                               .layers = target == GL_TEXTURE_CUBE_MAP_ARRAY ? gl::cubeFaces : 1});
    // Either way, what the texel holds does not matter.
    if (compares) {
        texture->set(GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        texture->set(GL_TEXTURE_COMPARE_FUNC, white ? GL_ALWAYS : GL_NEVER);
    } else {
        texture->set(GL_TEXTURE_SWIZZLE_A, GL_ONE);
        for (const GLenum channel :
             std::array<GLenum, 3>{GL_TEXTURE_SWIZZLE_R, GL_TEXTURE_SWIZZLE_G, GL_TEXTURE_SWIZZLE_B})
            texture->set(channel, white ? GL_ONE : GL_ZERO);
    }
    return {texture};
}

gl::Sampling Textures::forSampler(const QString& sampler, const Texture& texture, bool srgb,
                                  const Assets& assets)
{
    if (texture.source == blackTexture)
        return {m_black};
    const QImage image = pictureOf(texture.source, assets).image;
    if (image.isNull())
        return neutralFor(sampler);
    return get(image, srgb && contentOf(sampler, texture) == TextureContent::Color, texture.wrap,
               texture.filter, texture.flip);
}

gl::Sampling Textures::neutralFor(const QString& sampler) const
{
    return {isNormalMap(sampler) ? m_flat : m_white};
}

} // namespace lambent
