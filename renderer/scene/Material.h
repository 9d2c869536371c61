#pragma once

#include <QJsonObject>
#include <QStringList>

#include <glm/glm.hpp>

#include <array>
#include <optional>

namespace lambent {

/// A map multiplies the material's value of the same name, bends a normal, or dims the ambient light.
/// lambent/maps.glsl counts them in the same order.
enum class MapSlot {
    Diffuse,
    Normal,
    Roughness,
    Metallic,
    Occlusion,
    Emissive,
    Opacity,
    Specular,
    SpecularWeight,
    Clearcoat,
    ClearcoatRoughness,
    ClearcoatNormal,
    Sheen,
    SheenRoughness,
    Transmission
};

struct MapInfo {
    MapSlot slot;
    const char* key;
    const char* label;
    const char* sampler;        ///< The library's.
    bool isColor = false;       ///< It is decoded from sRGB.
    std::optional<int> channel; ///< The one that glTF keeps it in, if it is one number.
};

inline constexpr auto mapInfos = std::to_array<MapInfo>(
    {{MapSlot::Diffuse, "diffuse", "Diffuse", "diffuseMap", true},
     {MapSlot::Normal, "normal", "Normal", "normalMap"},
     {MapSlot::Roughness, "roughness", "Roughness", "lambentRoughnessMap", false, 1},
     {MapSlot::Metallic, "metallic", "Metallic", "lambentMetallicMap", false, 2},
     {MapSlot::Occlusion, "occlusion", "Occlusion", "lambentOcclusionMap", false, 0},
     {MapSlot::Emissive, "emissive", "Emissive", "lambentEmissiveMap", true},
     {MapSlot::Opacity, "opacity", "Opacity", "lambentOpacityMap", false, 3},
     {MapSlot::Specular, "specular", "Specular", "lambentSpecularMap", true},
     {MapSlot::SpecularWeight, "specularWeight", "Reflection", "lambentSpecularWeightMap", false, 3},
     {MapSlot::Clearcoat, "clearcoat", "Clearcoat", "lambentClearcoatMap", false, 0},
     {MapSlot::ClearcoatRoughness, "clearcoatRoughness", "Coat rough", "lambentClearcoatRoughnessMap", false,
      1},
     {MapSlot::ClearcoatNormal, "clearcoatNormal", "Coat normal", "lambentClearcoatNormalMap"},
     {MapSlot::Sheen, "sheen", "Sheen", "lambentSheenMap", true},
     {MapSlot::SheenRoughness, "sheenRoughness", "Sheen rough", "lambentSheenRoughnessMap", false, 3},
     {MapSlot::Transmission, "transmission", "Transmission", "lambentTransmissionMap", false, 0}});

constexpr const MapInfo& infoOf(MapSlot slot)
{
    return mapInfos[static_cast<size_t>(slot)];
}

/// In place of a picture, this takes away the map that a model's file has.
inline constexpr auto noMap = "none";

/// The picture file or the generated texture in each slot. It is empty where there is none.
struct MapSources {
    std::array<QString, mapInfos.size()> sources;
    QJsonObject unknown;

    QString& operator[](MapSlot slot) { return sources[static_cast<size_t>(slot)]; }
    const QString& operator[](MapSlot slot) const { return sources[static_cast<size_t>(slot)]; }
    bool operator==(const MapSources&) const = default;
};

enum class AlphaMode { Opaque, Mask, Blend };

struct Material {
    glm::vec3 diffuse{0.8F, 0.3F, 0.2F};
    std::optional<glm::vec3> ambient;
    glm::vec3 specular{0.5F};
    float shininess = 32;
    glm::vec3 emissive{0};
    float roughness = 0.3F;
    float metallic = 0;

    // These mean what they do in glTF and its extensions.
    float ior = 1.5F;
    float specularWeight = 1;
    glm::vec3 specularTint{1};
    float clearcoat = 0;
    float clearcoatRoughness = 0;
    glm::vec3 sheen{0};
    float sheenRoughness = 0.5F;
    float transmission = 0;
    bool unlit = false;

    float opacity = 1;
    std::optional<AlphaMode> alphaMode; ///< It follows from the opacity and its map unless it is set.
    float alphaCutoff = 0.5F;
    bool doubleSided = true;

    MapSources maps;
    QJsonObject unknown;

    bool operator==(const Material&) const = default;
};

/// Those of a Material's values that a model's file gives, or that the user has changed in it.
struct MaterialValues {
    std::optional<glm::vec3> diffuse;
    std::optional<glm::vec3> ambient;
    std::optional<glm::vec3> specular;
    std::optional<float> shininess;
    std::optional<glm::vec3> emissive;
    std::optional<float> roughness;
    std::optional<float> metallic;
    std::optional<float> ior;
    std::optional<float> specularWeight;
    std::optional<glm::vec3> specularTint;
    std::optional<float> clearcoat;
    std::optional<float> clearcoatRoughness;
    std::optional<glm::vec3> sheen;
    std::optional<float> sheenRoughness;
    std::optional<float> transmission;
    std::optional<bool> unlit;
    std::optional<float> opacity;
    std::optional<AlphaMode> alphaMode;
    std::optional<float> alphaCutoff;
    std::optional<bool> doubleSided;

    Material over(Material material) const;
    bool operator==(const MaterialValues&) const = default;
};

/// What a scene changes in one material of a model's file.
struct MaterialOverride : MaterialValues {
    MapSources maps;
    QJsonObject unknown;

    bool operator==(const MaterialOverride&) const = default;
};

// Each of these takes any number of Materials and MaterialValues, and calls `visit(uniform, member...)`.

/// The members of the library's `material`, but for the ambient color, which follows the diffuse one.
template <class Visit, class... Materials>
void forEachMaterialValue(Visit visit, Materials&... materials)
{
    visit("material.diffuse", materials.diffuse...);
    visit("material.specular", materials.specular...);
    visit("material.shininess", materials.shininess...);
    visit("material.emissive", materials.emissive...);
    visit("material.roughness", materials.roughness...);
    visit("material.metallic", materials.metallic...);
}

/// The values that only lambent/maps.glsl declares.
template <class Visit, class... Materials>
void forEachPbrValue(Visit visit, Materials&... materials)
{
    visit("lambentPbr.ior", materials.ior...);
    visit("lambentPbr.specularWeight", materials.specularWeight...);
    visit("lambentPbr.specularTint", materials.specularTint...);
    visit("lambentPbr.clearcoat", materials.clearcoat...);
    visit("lambentPbr.clearcoatRoughness", materials.clearcoatRoughness...);
    visit("lambentPbr.sheen", materials.sheen...);
    visit("lambentPbr.sheenRoughness", materials.sheenRoughness...);
    visit("lambentPbr.transmission", materials.transmission...);
    visit("lambentPbr.unlit", materials.unlit...);
    visit("lambentPbr.opacity", materials.opacity...);
}

/// The material with only the keys that the first version of the file format has.
Material inFirstVersion(const Material& material);

} // namespace lambent
