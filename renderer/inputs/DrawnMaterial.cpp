#include "inputs/DrawnMaterial.h"

#include "base/Color.h"
#include "programs/MaterialCode.h"

namespace lambent {
namespace {

glm::vec4 weightsOf(std::optional<int> channel)
{
    return glm::mat4(1)[std::clamp(channel.value_or(0), 0, 3)];
}

/// The nearest that a shader can come to a map that it does not read.
void takeAverage(Material& material, MapSlot slot, const PartTexture& map, bool decode)
{
    const float number = glm::dot(glm::vec4(map.average, 1), weightsOf(map.channel));
    if (slot == MapSlot::Diffuse)
        material.diffuse *= decode ? decodeSrgb(map.average) : map.average;
    else if (slot == MapSlot::Roughness)
        material.roughness *= number;
    else if (slot == MapSlot::Metallic)
        material.metallic *= number;
    else if (slot == MapSlot::Emissive) // Its average would make the whole part glow.
        material.emissive = {};
}

/// Alpha is never decoded, so a map in that channel can share the texture of the color beside it.
gl::Sampling samplingOf(const DrawnMaterial& drawn, MapSlot slot, Textures& textures)
{
    const auto map = drawn.maps.find(slot);
    if (map == drawn.maps.end())
        return textures.neutralFor(infoOf(slot).sampler);
    return textures.get(map->second, drawn.decodes && (infoOf(slot).isColor || map->second.channel == 3));
}

std::optional<int> channelOf(const PartMaps& maps, MapSlot slot)
{
    return maps.contains(slot) ? maps.at(slot).channel : std::nullopt;
}

void addLibraryMaps(DrawnMaterial& drawn, const glsl::ProgramSource& program, Textures& textures)
{
    const MaterialFeatures features{program.materialFeatures};
    for (const MapInfo& info : mapInfos) {
        const auto index = static_cast<int>(info.slot);
        if (features.has(info.slot) && program.reads.has(info.sampler)) {
            drawn.inputs.set(info.sampler, samplingOf(drawn, info.slot, textures));
            drawn.inputs.set(QString("lambentChannels[%1]").arg(index),
                             weightsOf(channelOf(drawn.maps, info.slot)));
        }
        if (features.has(MaterialFeature::Placement)) {
            const PartTexture map = drawn.maps.contains(info.slot) ? drawn.maps.at(info.slot) : PartTexture();
            glm::mat3 placement = map.placement.value_or(glm::mat3(1));
            placement[2].z = map.usesLightmapCoords ? 0 : 1;
            drawn.inputs.set(QString("lambentPlacements[%1]").arg(index), placement);
        }
    }
}

void addInputsOfAddedCode(DrawnMaterial& drawn, Textures& textures)
{
    gl::Inputs& inputs = drawn.inputs;
    inputs.set(gl::attributeKey(texCoordAttribute), gl::Stream{MeshArray::TexCoord});
    inputs.set(gl::attributeKey(secondCoordAttribute), gl::Stream{MeshArray::LightmapCoord});
    inputs.set(gl::attributeKey(colorAttribute), gl::Stream{MeshArray::Color, glm::vec4(1)});
    const auto opacity = drawn.maps.find(MapSlot::Opacity);
    inputs.set(coveragePlacementUniform,
               (opacity != drawn.maps.end() ? opacity->second.placement : std::nullopt).value_or(glm::mat3(1)));
    inputs.set(coverageSampler, samplingOf(drawn, MapSlot::Opacity, textures));
    inputs.set(coverageChannelUniform,
               drawn.values.opacity * weightsOf(channelOf(drawn.maps, MapSlot::Opacity)));
}

} // namespace

DrawnMaterial drawnMaterialOf(SettledMaterial material, const std::map<MapSlot, gl::Sampling>& chosen,
                              bool decode, const glsl::ProgramSource& program, Textures& textures)
{
    DrawnMaterial drawn{std::move(material.values), std::move(material.maps), decode};
    // Only the library knows where such a map lies.
    const bool canPlace = program.reads.has("lambentPlacements");
    for (const auto& [slot, map] : drawn.maps)
        if (!program.reads.has(infoOf(slot).sampler) || (map.placement && !canPlace) ||
            (map.image.isNull() && slot == MapSlot::Emissive))
            takeAverage(drawn.values, slot, map, decode);
    std::erase_if(drawn.maps, [&](const auto& entry) {
        const auto& [slot, map] = entry;
        const bool isRead = program.reads.has(infoOf(slot).sampler) && (!map.placement || canPlace);
        return map.image.isNull() || chosen.contains(slot) ||
               !(isRead || (slot == MapSlot::Opacity && program.cutsOut));
    });

    gl::Inputs& inputs = drawn.inputs;
    for (const auto& [slot, sampling] :
         {std::pair(MapSlot::Diffuse, &drawn.diffuseMap), {MapSlot::Normal, &drawn.normalMap}}) {
        *sampling = chosen.contains(slot) ? chosen.at(slot) : samplingOf(drawn, slot, textures);
        inputs.set(infoOf(slot).sampler, *sampling);
    }
    const auto set = [&inputs](const char* uniform, const auto& value) { inputs.set(uniform, value); };
    forEachMaterialValue(set, drawn.values);
    inputs.set("material.ambient", drawn.values.ambient.value_or(drawn.values.diffuse));
    if (program.reads.has("lambentPbr"))
        forEachPbrValue(set, drawn.values);
    if (program.materialFeatures != 0)
        addLibraryMaps(drawn, program, textures);
    if (!program.lastStage().forMaterials.declarations.isEmpty())
        addInputsOfAddedCode(drawn, textures);
    return drawn;
}

} // namespace lambent
