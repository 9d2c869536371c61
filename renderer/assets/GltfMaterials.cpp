#include "assets/GltfMaterials.h"

#include "assets/Images.h"
#include "scene/Pose.h"

namespace lambent {
namespace {

constexpr auto glossyLayer = "pbrSpecularGlossiness";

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

const tinygltf::Value& layerOf(const tinygltf::Material& material, const std::string& name)
{
    return extensionOf(material.extensions, ("KHR_materials_" + name).c_str());
}

std::map<MapSlot, MapReference> referencesOf(const tinygltf::Material& material)
{
    using enum MapSlot;
    const auto inLayer = [&material](const char* layer, const char* key) {
        return referenceIn(layerOf(material, layer), key);
    };
    const MapReference metalAndRough = referenceOf(material.pbrMetallicRoughness.metallicRoughnessTexture);
    std::map<MapSlot, MapReference> maps{
        {Diffuse, referenceOf(material.pbrMetallicRoughness.baseColorTexture)},
        {Normal, referenceOf(material.normalTexture)},
        {Roughness, metalAndRough},
        {Metallic, metalAndRough},
        {Occlusion, referenceOf(material.occlusionTexture)},
        {Emissive, referenceOf(material.emissiveTexture)},
        {Specular, inLayer("specular", "specularColorTexture")},
        {SpecularWeight, inLayer("specular", "specularTexture")},
        {Clearcoat, inLayer("clearcoat", "clearcoatTexture")},
        {ClearcoatRoughness, inLayer("clearcoat", "clearcoatRoughnessTexture")},
        {ClearcoatNormal, inLayer("clearcoat", "clearcoatNormalTexture")},
        {Sheen, inLayer("sheen", "sheenColorTexture")},
        {SheenRoughness, inLayer("sheen", "sheenRoughnessTexture")},
        {Transmission, inLayer("transmission", "transmissionTexture")}};
    if (layerOf(material, glossyLayer).IsObject()) {
        maps[Diffuse] = inLayer(glossyLayer, "diffuseTexture");
        maps[Specular] = maps[Roughness] = inLayer(glossyLayer, "specularGlossinessTexture");
        maps.erase(Metallic);
    }
    if (material.alphaMode != "OPAQUE")
        maps[Opacity] = maps[Diffuse];
    std::erase_if(maps, [](const auto& map) { return map.second.texture < 0; });
    return maps;
}

float shareOf(double number)
{
    return static_cast<float>(std::clamp(number, 0.0, 1.0));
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

class MaterialReader {
public:
    MaterialReader(GltfFile& file, int index, ModelPictures& pictures, QStringList& unused)
        : m_file(file), m_source(file.at(file.model().materials, index, "material")),
          m_coordinates(coordinatesOf(file, index)), m_references(referencesOf(m_source)), m_pictures(pictures),
          m_unused(unused),
          m_material(PartMaterial::plain(m_source.name.empty() ? QString::number(index)
                                                               : QString::fromStdString(m_source.name)))
    {
    }

    PartMaterial read()
    {
        for (const auto& [slot, reference] : m_references)
            readMap(slot, reference);
        readLayers();
        const tinygltf::Value& glossy = layerOf(m_source, glossyLayer);
        glossy.IsObject() ? readGlossy(glossy) : readMetallic(m_source.pbrMetallicRoughness);
        // For shaders that have an exponent in place of a roughness.
        if (const float smoothness = 1 - m_material.roughness.value_or(1); smoothness > 0)
            m_material.shininess = 1000 * smoothness * smoothness;
        const double strength = numberIn(layerOf(m_source, "emissive_strength"), "emissiveStrength", 1);
        // Without its map the factor would light the whole part.
        m_material.emissive =
            colorOf(m_source.emissiveFactor) *
            (lacks(MapSlot::Emissive) ? 0 : static_cast<float>(std::clamp(strength, 0.0, 1e9)));
        scaleNormals(MapSlot::Normal, m_source.normalTexture.scale);
        if (const float share = shareOf(m_source.occlusionTexture.strength); share != 1)
            repaint(MapSlot::Occlusion,
                    [share](glm::vec4 texel) { return glm::mix(glm::vec4(1), texel, share); });
        m_material.alphaMode = m_source.alphaMode == "MASK"    ? AlphaMode::Mask
                               : m_source.alphaMode == "BLEND" ? AlphaMode::Blend
                                                               : AlphaMode::Opaque;
        m_material.alphaCutoff = std::clamp(m_source.alphaCutoff, 0.0, 2.0);
        m_material.doubleSided = m_source.doubleSided;
        return m_material;
    }

private:
    bool lacks(MapSlot slot) const { return m_references.contains(slot) && !m_material.maps.contains(slot); }

    void readMap(MapSlot slot, const MapReference& reference)
    {
        const UvSource& own = reference.coordinates;
        const UvSource& main = m_coordinates.main;
        if (own.set != main.set && own.set != m_coordinates.otherSet) {
            m_unused << "maps on a third set of coordinates";
            return;
        }
        const tinygltf::Texture& texture = m_file.at(m_file.model().textures, reference.texture, "texture");
        const int webp = indexIn(extensionOf(texture.extensions, "EXT_texture_webp"), "source");
        const int image = webp >= 0 ? webp : texture.source;
        const tinygltf::Sampler sampler = texture.sampler >= 0
                                              ? m_file.at(m_file.model().samplers, texture.sampler, "sampler")
                                              : tinygltf::Sampler();
        const QString name = m_file.fileOfImage(image);
        PartTexture map = !name.isEmpty()
                              ? m_pictures.fromFile(name, wrapOf(sampler.wrapS))
                              : m_pictures.from(QString("number %1").arg(image), wrapOf(sampler.wrapS), [&] {
                                    return decodeImage(m_file.bytesOfImage(image), m_file.path());
                                });
        map.wrapUp = wrapOf(sampler.wrapT);
        const bool hasMipmaps = sampler.minFilter != TINYGLTF_TEXTURE_FILTER_NEAREST &&
                                sampler.minFilter != TINYGLTF_TEXTURE_FILTER_LINEAR;
        map.filter = hasMipmaps ? Filter::Mipmap : Filter::Linear;
        map.isBlocky = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
        map.channel = infoOf(slot).channel;
        map.usesLightmapCoords = own.set != main.set;
        // The main transform is already in the mesh's coordinates.
        const bool canUndo = !map.usesLightmapCoords && glm::determinant(main.transform) != 0;
        if (own != main)
            map.placement =
                flipV * own.transform * (canUndo ? glm::inverse(main.transform) : glm::mat3(1)) * flipV;
        m_material.setMap(slot, map);
    }

    /// Changes each texel. The factors that this applies would otherwise need a uniform in every shader.
    template <class Change>
    void repaint(MapSlot slot, Change change)
    {
        if (!m_material.maps.contains(slot))
            return;
        PartTexture& map = m_material.maps[slot];
        map.image = repainted(map.image, change);
        map.average = ModelPictures::averageOf(map.image);
    }

    void scaleNormals(MapSlot slot, double scale)
    {
        const glm::vec3 factors(glm::vec2(static_cast<float>(std::clamp(scale, -1e6, 1e6))), 1);
        if (scale != 1)
            repaint(slot, [factors](glm::vec3 texel) {
                return glm::vec4(0.5F + 0.5F * unitOr((2.0F * texel - 1.0F) * factors, {0, 0, 1}), 1);
            });
    }

    void readMetallic(const tinygltf::PbrMetallicRoughness& source)
    {
        m_material.diffuse = colorOf(source.baseColorFactor);
        m_material.opacity = source.baseColorFactor.size() == 4 ? shareOf(source.baseColorFactor[3]) : 1;
        m_material.roughness = shareOf(source.roughnessFactor);
        m_material.metallic = shareOf(source.metallicFactor);
    }

    /// This is a nonmetal whose tint is its whole reflection, which glTF writes as an index of refraction of 0.
    void readGlossy(const tinygltf::Value& source)
    {
        const glm::vec4 diffuse = vectorIn(source, "diffuseFactor", glm::vec4(1));
        m_material.diffuse = diffuse;
        m_material.opacity = shareOf(diffuse.a);
        m_material.metallic = 0;
        if (lacks(MapSlot::Specular)) // Without their map, the factors would make a mirror of the whole part.
            return;
        const glm::vec3 specular = vectorIn(source, "specularFactor", glm::vec4(1));
        const float gloss = shareOf(numberIn(source, "glossinessFactor", 1));
        const bool isMapped = m_material.maps.contains(MapSlot::Roughness);
        m_material.ior = 0;
        m_material.specularTint = specular;
        m_material.specular = specular * (isMapped ? m_material.maps[MapSlot::Specular].average : glm::vec3(1));
        m_material.roughness = isMapped ? 1 : 1 - gloss;
        repaint(MapSlot::Roughness,
                [gloss](glm::vec4 texel) { return glm::vec4(glm::vec3(1 - gloss * texel.a), 1); });
    }

    void readLayers()
    {
        const auto share = [this](const char* layer, const char* key, double otherwise) {
            return shareOf(numberIn(layerOf(m_source, layer), key, otherwise));
        };
        m_material.ior = std::clamp(numberIn(layerOf(m_source, "ior"), "ior", 1.5), 0.0, 1e6);
        m_material.specularWeight = share("specular", "specularFactor", 1);
        m_material.specularTint = vectorIn(layerOf(m_source, "specular"), "specularColorFactor", glm::vec4(1));
        m_material.clearcoat = share("clearcoat", "clearcoatFactor", 0);
        m_material.clearcoatRoughness = share("clearcoat", "clearcoatRoughnessFactor", 0);
        scaleNormals(MapSlot::ClearcoatNormal,
                     numberIn(memberOf(layerOf(m_source, "clearcoat"), "clearcoatNormalTexture"), "scale", 1));
        m_material.sheen = vectorIn(layerOf(m_source, "sheen"), "sheenColorFactor", glm::vec4(0));
        m_material.sheenRoughness = share("sheen", "sheenRoughnessFactor", 0);
        m_material.transmission = share("transmission", "transmissionFactor", 0);
        m_material.unlit = m_source.extensions.contains("KHR_materials_unlit");
    }

    GltfFile& m_file;
    const tinygltf::Material& m_source;
    MaterialCoordinates m_coordinates;
    std::map<MapSlot, MapReference> m_references;
    ModelPictures& m_pictures;
    QStringList& m_unused;
    PartMaterial m_material;
};

} // namespace

MaterialCoordinates coordinatesOf(const GltfFile& file, int material)
{
    const auto maps = referencesOf(file.at(file.model().materials, material, "material"));
    const UvSource main = maps.empty() ? UvSource() : maps.begin()->second.coordinates;
    MaterialCoordinates coordinates{main, maps.contains(MapSlot::Normal) ? maps.at(MapSlot::Normal).coordinates
                                                                         : main};
    for (const auto& [slot, map] : maps)
        if (map.coordinates.set != main.set && !coordinates.otherSet)
            coordinates.otherSet = map.coordinates.set;
    return coordinates;
}

PartMaterial readGltfMaterial(GltfFile& file, int index, ModelPictures& pictures, QStringList& unused)
{
    return MaterialReader(file, index, pictures, unused).read();
}

} // namespace lambent
