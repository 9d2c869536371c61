#pragma once

// The slots of a material, listed once. Each function takes any number of structs whose members have these
// names, such as a scene's Material and a model's PartMaterial, and calls `visit(uniform, member...)` for each
// slot.

namespace lambent {

/// The ambient color is no slot, since it follows the diffuse one unless the scene sets it.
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

template <class Visit, class... Materials>
void forEachMaterialMap(Visit visit, Materials&... materials)
{
    visit("diffuseMap", materials.diffuseMap...);
    visit("normalMap", materials.normalMap...);
}

} // namespace lambent
