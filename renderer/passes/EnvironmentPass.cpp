#include "passes/EnvironmentPass.h"

#include "assets/Images.h"
#include "scene/Pose.h"
#include "scene/SceneDescription.h"

#include <span>

namespace lambent {
namespace {

constexpr int glossyLevels = 5; // lambent/environment.glsl counts on this.

/// Null images where a file is missing or still being read.
std::vector<QImage> picturesOf(const Environment& environment, const Assets& assets)
{
    if (generatedSkies().contains(environment.source))
        return {};
    if (environment.source != sixFaces)
        return {assets.value(environment.source).image};
    std::vector<QImage> faces;
    for (const QString& face : environment.faces)
        faces.push_back(assets.value(face).image);
    return faces;
}

Diagnostics checkFaces(const Environment& environment, const std::vector<QImage>& faces)
{
    if (environment.source != sixFaces)
        return {};
    for (size_t i = 0; i < faces.size(); ++i) {
        if (environment.faces[i].isEmpty())
            return {
                error({}, "an environment of faces needs all six: px, nx, py, ny, pz and nz", "environment")};
        if (!faces[i].isNull() && !faces[0].isNull() &&
            (faces[i].size() != QSize(1, 1) * faces[0].width() || faces[i].format() != faces[0].format()))
            return {error({environment.faces[i]},
                          "an environment's six faces must be square, of one size, and of one depth",
                          "environment")};
    }
    return {};
}

/// A photographed sun can.
bool exceedsHalfFloats(const QImage& picture)
{
    const std::span values(reinterpret_cast<const float*>(picture.constBits()),
                           static_cast<size_t>(picture.sizeInBytes()) / sizeof(float));
    return isHdr(picture) && std::ranges::any_of(values, [](float value) { return value > 60'000; });
}

gl::SharedTexture makeCube(GLenum format, int side, int levels)
{
    return gl::makeTexture(
        {.target = GL_TEXTURE_CUBE_MAP, .format = format, .size = {side, side}, .levels = levels});
}

} // namespace

Diagnostics EnvironmentPass::feed(const gl::Program& reader, const glsl::Inputs& bound,
                                  const Snapshot& snapshot, gl::Inputs& inputs, Pacer& pacer)
{
    const Environment& environment = snapshot.scene.environment;
    inputs.set("lambentSky.intensity", environment.intensity);
    inputs.set("lambentSky.rotation", glm::mat3(modelMatrix(Transform(), -environment.rotation)));
    const auto wants = [&](const char* uniform, Meaning meaning) {
        return reader.uses(uniform) || std::ranges::any_of(bound, [meaning](const glsl::Input& input) {
                   return input.isRead && !input.fromLibrary && input.binding.meaning == meaning;
               });
    };
    if (wants("lambentReflectance", Meaning::Reflectance))
        inputs.set("lambentReflectance", reflectance());

    const auto isCube = [](const gl::Program::Uniform& uniform) { return uniform.type == GL_SAMPLER_CUBE; };
    if (std::ranges::none_of(reader.uniforms(), isCube))
        return {};
    const std::vector<QImage> pictures = picturesOf(environment, snapshot.assets);
    Diagnostics problems = checkFaces(environment, pictures);
    if (!problems.empty() || std::ranges::any_of(pictures, &QImage::isNull))
        return problems;

    std::vector<qint64> identities(pictures.size());
    std::ranges::transform(pictures, identities.begin(), &QImage::cacheKey);
    const bool decode = !pictures.empty() && snapshot.scene.display.srgb;
    const auto maps = m_maps.get({environment.source, identities, decode},
                                 [&] { return Maps{makeSharp(environment.source, pictures, decode, pacer)}; });
    if (!maps->diffuse && wants("lambentDiffuseSky", Meaning::DiffuseEnvironment))
        maps->diffuse = convolve(maps->sharp, 32, 1, pacer);
    if (!maps->glossy && wants("lambentGlossySky", Meaning::GlossyEnvironment))
        maps->glossy = convolve(maps->sharp, 128, glossyLevels, pacer);

    for (const gl::Program::Uniform& uniform : reader.uniforms())
        if (isCube(uniform))
            inputs.set(uniform.name, maps->sharp);
    inputs.set("lambentDiffuseSky", maps->diffuse);
    inputs.set("lambentGlossySky", maps->glossy);
    return {};
}

gl::SharedTexture EnvironmentPass::makeSharp(const QString& source, const std::vector<QImage>& pictures,
                                             bool decode, Pacer& pacer)
{
    gl::Inputs inputs;
    QString shader = "sky.frag";
    int wanted = 512;
    if (pictures.empty()) {
        inputs.set("sky", static_cast<double>(generatedSkies().indexOf(source)));
    } else if (pictures.size() == 1) {
        shader = "from-panorama.frag";
        wanted = pictures[0].width() / 4;
        inputs.set("panorama", m_textures.get(pictures[0], decode, Wrap::Repeat));
    } else {
        shader = "from-faces.frag";
        wanted = pictures[0].width();
        const gl::SharedTexture faces =
            makeCube(textureFormatFor(pictures[0], decode), wanted, gl::levelsFor(pictures[0].size()));
        for (int face = 0; const QImage& picture : pictures)
            faces->upload(decode ? withDeepColorDecoded(picture) : picture, face++);
        faces->makeMipmaps();
        inputs.set("source", faces);
    }
    // A power of two, so that each smaller level keeps all of the light.
    const int side =
        std::clamp(static_cast<int>(qNextPowerOfTwo(static_cast<quint32>(std::max(wanted, 1) - 1))), 64, 1024);
    gl::SharedTexture sharp =
        makeCube(std::ranges::any_of(pictures, exceedsHalfFloats) ? GL_RGBA32F : GL_RGBA16F, side,
                 gl::levelsFor({side, side}));
    inputs.set("faceSide", side);
    drawFaces(*sharp, 0, shader, inputs, pacer);
    sharp->makeMipmaps();
    return sharp;
}

gl::SharedTexture EnvironmentPass::convolve(const gl::SharedTexture& sharp, int side, int levels, Pacer& pacer)
{
    gl::SharedTexture result = makeCube(sharp->layout().format, side, levels);
    gl::Inputs inputs;
    inputs.set("source", sharp);
    for (int level = 0; level < levels; ++level) {
        const double roughness = (level + 1.0) / levels;
        inputs.set("roughness", roughness);
        drawFaces(*result, level, roughness < 0.5 ? "convolve-narrow.frag" : "convolve-wide.frag", inputs,
                  pacer);
    }
    return result;
}

void EnvironmentPass::drawFaces(const gl::Texture& cube, int level, const QString& shader, gl::Inputs inputs,
                                Pacer& pacer)
{
    for (int face = 0; face < gl::cubeFaces; ++face) {
        m_framebuffer.target(&cube, nullptr, face, level);
        inputs.set("face", face);
        m_screen.fill(*m_programs.internal(shader).program, inputs);
        pacer.finish();
    }
}

const gl::SharedTexture& EnvironmentPass::reflectance()
{
    if (!m_reflectance) {
        m_reflectance = gl::makeTexture({.size = {64, 64}});
        m_framebuffer.target(m_reflectance.get());
        m_screen.fill(*m_programs.internal("reflectance.frag").program, {});
    }
    return m_reflectance;
}

} // namespace lambent
