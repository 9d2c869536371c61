#include "assets/GltfMaterials.h"

#include "assets/Images.h"
#include "scene/Pose.h"

#include <glm/gtc/type_precision.hpp>

#include <span>

namespace lambent {
namespace {

struct MapReference {
    int texture = -1;
    UvSource coordinates;
};

MapReference referenceOf(int texture, int set, const tinygltf::Value& transform)
{
    const glm::vec2 offset = vectorIn(transform, "offset", glm::vec4(0));
    const glm::vec2 scale = vectorIn(transform, "scale", glm::vec4(1));
    const auto angle = static_cast<float>(numberIn(transform, "rotation", 0));
    // The turn is counterclockwise in the picture, where v points down.
    const glm::vec3 u(scale.x * std::cos(angle), -scale.x * std::sin(angle), 0);
    const glm::vec3 v(scale.y * std::sin(angle), scale.y * std::cos(angle), 0);
    const int own = indexIn(transform, "texCoord");
    return {texture, {own >= 0 ? own : set, {u, v, glm::vec3(offset, 1)}}};
}

template <class Info>
MapReference referenceOf(const Info& info)
{
    return referenceOf(info.index, info.texCoord, extensionOf(info.extensions, "KHR_texture_transform"));
}

MapReference referenceIn(const tinygltf::Value& extension, const char* key)
{
    const tinygltf::Value& info = memberOf(extension, key);
    return referenceOf(indexIn(info, "index"), std::max(indexIn(info, "texCoord"), 0),
                       memberOf(memberOf(info, "extensions"), "KHR_texture_transform"));
}

const tinygltf::Value& glossyOf(const tinygltf::Material& material)
{
    return extensionOf(material.extensions, "KHR_materials_pbrSpecularGlossiness");
}

MapReference colorMapOf(const tinygltf::Material& material)
{
    return glossyOf(material).IsObject() ? referenceIn(glossyOf(material), "diffuseTexture")
                                         : referenceOf(material.pbrMetallicRoughness.baseColorTexture);
}

glm::vec3 colorOf(const std::vector<double>& numbers)
{
    return numbers.size() >= 3 ? glm::vec3(glm::clamp(glm::dvec3(numbers[0], numbers[1], numbers[2]), 0.0, 1e9))
                               : glm::vec3(0);
}

Wrap wrapOf(int mode)
{
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? Wrap::Clamp
           : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror
                                                           : Wrap::Repeat;
}

/// Changes each texel. The factors that this applies would otherwise need a uniform in every shader.
template <class Change>
void repaint(PartTexture& map, Change change)
{
    if (map.image.isNull())
        return;
    map.image.convertTo(QImage::Format_RGBA8888);
    for (glm::u8vec4& texel : std::span(reinterpret_cast<glm::u8vec4*>(map.image.bits()),
                                        static_cast<size_t>(map.image.sizeInBytes() / 4)))
        texel =
            glm::vec4(glm::round(255.0F * glm::clamp(change(glm::vec3(texel) / 255.0F), 0.0F, 1.0F)), texel.a);
}

class MaterialReader {
public:
    MaterialReader(GltfFile& file, ModelPictures& pictures, QStringList& unused)
        : m_file(file), m_pictures(pictures), m_unused(unused)
    {
    }

    GltfMaterial read(int index)
    {
        const tinygltf::Material& source = m_file.at(m_file.model().materials, index, "material");
        m_result.name = source.name.empty() ? QString::number(index) : QString::fromStdString(source.name);
        m_coordinates = coordinatesOf(m_file, index);
        const tinygltf::Value& glossy = glossyOf(source);
        PartMaterial& material = m_result.material;
        material.diffuseMap = map(colorMapOf(source), "color map");
        readNormals(source.normalTexture);
        glossy.IsObject() ? readGlossy(glossy) : readMetallic(source.pbrMetallicRoughness);
        // For shaders that have an exponent in place of a roughness.
        if (const float smoothness = 1 - material.roughness.value_or(1); smoothness > 0)
            material.shininess = 1000 * smoothness * smoothness;
        readEmission(source);
        readOcclusion(source.occlusionTexture);
        if (source.alphaMode != "OPAQUE")
            m_unused << (source.alphaMode == "MASK" ? "cut-outs" : "transparency");
        return m_result;
    }

private:
    PartTexture map(const MapReference& reference, const QString& what, std::optional<int> channel = {})
    {
        if (reference.texture < 0)
            return {};
        if (reference.coordinates != m_coordinates) {
            m_unused << what + " (it has coordinates of its own)";
            return {};
        }
        const tinygltf::Texture& texture = m_file.at(m_file.model().textures, reference.texture, "texture");
        const int webp = indexIn(extensionOf(texture.extensions, "EXT_texture_webp"), "source");
        const int image = webp >= 0 ? webp : texture.source;
        const tinygltf::Sampler sampler = texture.sampler >= 0
                                              ? m_file.at(m_file.model().samplers, texture.sampler, "sampler")
                                              : tinygltf::Sampler();
        const QString name = m_file.fileOfImage(image);
        PartTexture read = !name.isEmpty()
                               ? m_pictures.fromFile(name, wrapOf(sampler.wrapS))
                               : m_pictures.from(QString("number %1").arg(image), wrapOf(sampler.wrapS), [&] {
                                     return decodeImage(m_file.bytesOfImage(image), m_file.path());
                                 });
        read.wrapUp = wrapOf(sampler.wrapT);
        const bool hasMipmaps = sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST &&
                                sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR;
        read.filter = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? Filter::Nearest
                      : hasMipmaps                                         ? Filter::Mipmap
                                                                           : Filter::Linear;
        read.channel = channel;
        read.average = channel ? glm::vec3(read.average[*channel]) : read.average;
        return read;
    }

    void readMetallic(const tinygltf::PbrMetallicRoughness& source)
    {
        PartMaterial& material = m_result.material;
        material.diffuse = colorOf(source.baseColorFactor);
        material.roughness = std::clamp(source.roughnessFactor, 0.0, 1.0);
        material.metallic = std::clamp(source.metallicFactor, 0.0, 1.0);
        const MapReference both = referenceOf(source.metallicRoughnessTexture);
        material.factorMaps[RoughnessFactor] = map(both, "roughness map", 1);
        material.factorMaps[MetallicFactor] = map(both, "metallic map", 2);
    }

    void readGlossy(const tinygltf::Value& source)
    {
        PartMaterial& material = m_result.material;
        material.diffuse = vectorIn(source, "diffuseFactor", glm::vec4(1));
        material.metallic = 0;
        // Without their map, these factors would make a mirror of the whole part.
        if (source.Has("specularGlossinessTexture")) {
            m_unused << "specular and glossiness map";
            return;
        }
        material.specular = vectorIn(source, "specularFactor", glm::vec4(1));
        material.roughness = 1 - std::clamp(numberIn(source, "glossinessFactor", 1), 0.0, 1.0);
    }

    void readNormals(const tinygltf::NormalTextureInfo& source)
    {
        PartTexture& normals = m_result.material.normalMap = map(referenceOf(source), "normal map");
        const auto scale = static_cast<float>(source.scale);
        if (scale != 1)
            repaint(normals, [scale](glm::vec3 texel) {
                return 0.5F + 0.5F * unitOr((2.0F * texel - 1.0F) * glm::vec3(scale, scale, 1), {0, 0, 1});
            });
    }

    void readEmission(const tinygltf::Material& source)
    {
        PartMaterial& material = m_result.material;
        const double strength =
            numberIn(extensionOf(source.extensions, "KHR_materials_emissive_strength"), "emissiveStrength", 1);
        material.factorMaps[EmissiveFactor] = map(referenceOf(source.emissiveTexture), "emissive map");
        // Without its map the factor would light the whole part.
        const bool lacksMap =
            source.emissiveTexture.index >= 0 && material.factorMaps[EmissiveFactor].image.isNull();
        material.emissive = colorOf(source.emissiveFactor) *
                            (lacksMap ? 0 : static_cast<float>(std::clamp(strength, 0.0, 1e9)));
    }

    void readOcclusion(const tinygltf::OcclusionTextureInfo& source)
    {
        PartTexture& occlusion = m_result.material.factorMaps[OcclusionFactor] =
            map(referenceOf(source), "occlusion map", 0);
        const auto strength = static_cast<float>(std::clamp(source.strength, 0.0, 1.0));
        if (strength != 1)
            repaint(occlusion, [strength](glm::vec3 texel) { return glm::mix(glm::vec3(1), texel, strength); });
    }

    GltfFile& m_file;
    ModelPictures& m_pictures;
    QStringList& m_unused;
    UvSource m_coordinates;
    GltfMaterial m_result;
};

} // namespace

UvSource coordinatesOf(const GltfFile& file, int material)
{
    const tinygltf::Material& source = file.at(file.model().materials, material, "material");
    for (const MapReference& map : {colorMapOf(source), referenceOf(source.normalTexture),
                                    referenceOf(source.pbrMetallicRoughness.metallicRoughnessTexture),
                                    referenceOf(source.emissiveTexture), referenceOf(source.occlusionTexture)})
        if (map.texture >= 0)
            return map.coordinates;
    return {};
}

GltfMaterial readGltfMaterial(GltfFile& file, int index, ModelPictures& pictures, QStringList& unused)
{
    return MaterialReader(file, pictures, unused).read(index);
}

} // namespace lambent
