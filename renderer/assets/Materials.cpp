#include "assets/Materials.h"

#include "assets/MapNames.h"

namespace lambent {
namespace {

void putMaps(PartMaps& maps, const MapSources& sources, const PictureLookup& pictureOf)
{
    for (const MapInfo& info : mapInfos) {
        const QString& source = sources[info.slot];
        if (source == noMap) {
            maps.erase(info.slot);
        } else if (!source.isEmpty()) {
            const Asset picture = pictureOf(source);
            maps[info.slot] = {.image = picture.image,
                               .name = fileNameOf(source),
                               .channel = channelFor(info.slot, picture.usesAlpha),
                               .isInverted = isNamedAsInverted(source, info.slot)};
        }
    }
}

} // namespace

SettledMaterial settle(const PartMaterial& own, const Model& model, const Material& ofScene,
                       const PictureLookup& pictureOf)
{
    SettledMaterial settled{ofScene};
    Material& values = settled.values;
    if (model.ownMaterial && own.isDefined())
        settled = {own.over(ofScene), own.maps};
    else
        putMaps(settled.maps, ofScene.maps, pictureOf);
    if (const auto found = model.materials.find(own.name);
        model.ownMaterial && found != model.materials.end()) {
        const MaterialOverride& changes = found->second.material;
        // Whoever gives an opaque material some opacity wants to see it.
        if (values.alphaMode == AlphaMode::Opaque &&
            (changes.opacity || !changes.maps[MapSlot::Opacity].isEmpty()))
            values.alphaMode.reset();
        values = changes.over(values);
        putMaps(settled.maps, changes.maps, pictureOf);
    }
    values.alphaMode = values.alphaMode.value_or(values.opacity < 1                        ? AlphaMode::Blend
                                                 : settled.maps.contains(MapSlot::Opacity) ? AlphaMode::Mask
                                                                                           : AlphaMode::Opaque);
    if (values.alphaMode == AlphaMode::Opaque) {
        values.opacity = 1;
        settled.maps.erase(MapSlot::Opacity);
    }
    return settled;
}

MaterialFeatures materialFeaturesOf(const Scene& scene, const Assets& assets)
{
    MaterialFeatures features;
    const auto add = [&features](const PartMaterial& own, const Model& model, const Material& ofScene) {
        const auto [values, maps] = settle(own, model, ofScene, [](const QString&) { return Asset(); });
        for (const auto& [slot, map] : maps) {
            features.add(slot, slot > MapSlot::Normal); // Shaders read those two in any case.
            features.add(MaterialFeature::Placement, map.placement.has_value());
        }
        features.add(MaterialFeature::Clearcoat, values.clearcoat > 0);
        features.add(MaterialFeature::Sheen, values.sheen != glm::vec3(0));
        features.add(MaterialFeature::Transmission, values.transmission > 0);
        features.add(MaterialFeature::Unlit, values.unlit);
        features.add(MaterialFeature::Coverage, values.alphaMode != AlphaMode::Opaque);
    };
    forEachModel(scene, [&](const Model& model, const Material& ofScene) {
        const std::shared_ptr<const Mesh> mesh = assets.value(model.shape.source).mesh;
        if (!mesh)
            return add({}, model, ofScene);
        std::vector<bool> isCounted(mesh->materials.size());
        for (const Part& part : mesh->parts) {
            if (!isCounted[part.material])
                add(mesh->materialOf(part), model, ofScene);
            isCounted[part.material] = true;
        }
    });
    if (scene.floor)
        add({}, {}, scene.floorMaterial);
    return features;
}

Asset inFirstVersion(Asset model)
{
    if (!model.mesh)
        return model;
    Mesh mesh = *model.mesh;
    mesh.rig.reset();
    if (const Sphere rest = sphereAround(mesh.positions); model.mesh->rig && rest.radius > 0)
        for (glm::vec3& position : mesh.positions)
            position = rest.fit(position);
    for (PartMaterial& material : mesh.materials) {
        if (material.maps.contains(MapSlot::Emissive))
            material.emissive.reset();
        std::erase_if(material.maps, [](const auto& map) { return map.first > MapSlot::Normal; });
        material.alphaMode = AlphaMode::Opaque;
        material.doubleSided = true;
    }
    model.mesh = std::make_shared<const Mesh>(std::move(mesh));
    return model;
}

} // namespace lambent
