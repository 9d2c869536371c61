#include "scene/Material.h"

namespace lambent {

Material MaterialValues::over(Material material) const
{
    const auto take = [](const char*, auto& value, const auto& own) { value = own.value_or(value); };
    forEachMaterialValue(take, material, *this);
    forEachPbrValue(take, material, *this);
    material.ambient = diffuse || ambient ? ambient : material.ambient;
    material.alphaMode = alphaMode ? alphaMode : material.alphaMode;
    material.alphaCutoff = alphaCutoff.value_or(material.alphaCutoff);
    material.doubleSided = doubleSided.value_or(material.doubleSided);
    return material;
}

Material inFirstVersion(const Material& material)
{
    Material old{.ambient = material.ambient, .unknown = material.unknown};
    forEachMaterialValue([](const char*, auto& value, const auto& own) { value = own; }, old, material);
    return old;
}

} // namespace lambent
