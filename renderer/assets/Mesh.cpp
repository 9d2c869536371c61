#include "assets/Mesh.h"

namespace lambent {

Material PartMaterial::over(Material material) const
{
    material.diffuse = diffuse;
    material.ambient.reset();
    material.specular = specular.value_or(material.specular);
    material.emissive = emissive.value_or(material.emissive);
    material.shininess = shininess.value_or(material.shininess);
    material.roughness = roughness.value_or(material.roughness);
    material.metallic = metallic.value_or(material.metallic);
    return material;
}

void Bounds::add(glm::vec3 point)
{
    low = glm::min(low, point);
    high = glm::max(high, point);
}

void Bounds::add(const Bounds& other, const glm::mat4& transform)
{
    for (int corner = 0; corner < 8 && !other.isEmpty(); ++corner)
        add(transform *
            glm::vec4(glm::mix(other.low, other.high, glm::bvec3(corner & 1, corner & 2, corner & 4)), 1));
}

std::vector<glm::vec4> bitangentsOf(const Mesh& mesh)
{
    std::vector<glm::vec4> bitangents(mesh.tangents.size());
    for (size_t i = 0; i < bitangents.size(); ++i)
        bitangents[i] = {glm::cross(mesh.normals[i], glm::vec3(mesh.tangents[i])) * mesh.tangents[i].w, 0};
    return bitangents;
}

std::vector<glm::vec4> normalsWithZeroW(const Mesh& mesh)
{
    std::vector<glm::vec4> normals(mesh.normals.size());
    std::ranges::transform(mesh.normals, normals.begin(),
                           [](glm::vec3 normal) { return glm::vec4(normal, 0); });
    return normals;
}

Bounds boundsOf(const Mesh& mesh)
{
    Bounds bounds;
    for (const glm::vec3& position : mesh.positions)
        bounds.add(position);
    return bounds;
}

} // namespace lambent
