#include "assets/Mesh.h"

namespace lambent {

PartMaterial PartMaterial::plain(const QString& name)
{
    const Material usual;
    PartMaterial material{.name = name};
    forEachPbrValue([](const char*, auto& value, const auto& start) { value = start; }, material, usual);
    material.diffuse = glm::vec3(1);
    return material;
}

void PartMaterial::setMap(MapSlot slot, const PartTexture& map)
{
    if (!map.image.isNull())
        maps[slot] = map;
}

size_t Mesh::addMaterial(PartMaterial material)
{
    materials.push_back(std::move(material));
    return materials.size() - 1;
}

QStringList Mesh::materialNames() const
{
    QStringList names;
    for (const PartMaterial& material : materials)
        if (!material.name.isEmpty())
            names << material.name;
    names.sort();
    names.removeDuplicates();
    return names;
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

std::vector<glm::vec4> deriveArray(const Mesh& mesh, MeshArray array)
{
    const bool bitangents = array == MeshArray::Bitangent;
    std::vector<glm::vec4> values(bitangents ? mesh.tangents.size() : mesh.normals.size());
    for (size_t i = 0; i < values.size(); ++i)
        values[i] = {bitangents ? glm::cross(mesh.normals[i], glm::vec3(mesh.tangents[i])) * mesh.tangents[i].w
                                : mesh.normals[i],
                     0};
    return values;
}

Bounds boundsOf(const Mesh& mesh)
{
    Bounds bounds;
    for (const glm::vec3& position : mesh.positions)
        bounds.add(position);
    return bounds;
}

Sphere sphereAround(const std::vector<glm::vec3>& points)
{
    Bounds bounds;
    for (const glm::vec3& point : points)
        bounds.add(point);
    Sphere sphere{(glm::dvec3(bounds.low) + glm::dvec3(bounds.high)) / 2.0};
    for (const glm::vec3& point : points)
        sphere.radius = std::max(sphere.radius, glm::distance(glm::dvec3(point), sphere.center));
    return sphere;
}

} // namespace lambent
