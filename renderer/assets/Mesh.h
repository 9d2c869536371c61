#pragma once

#include "base/MeshArray.h"
#include "scene/Scene.h"

#include <QImage>

namespace lambent {

inline constexpr size_t triangleLimit = 20'000'000;

struct PartTexture {
    QImage image;
    Wrap wrap = Wrap::Repeat;
    glm::vec3 average{1};       ///< As stored, not decoded.
    std::optional<Wrap> wrapUp; ///< Along v, if that differs.
    Filter filter = Filter::Mipmap;
    std::optional<int> channel; ///< If this is set, the map is that one channel of the picture, as a gray.
};

/// The maps that only a model's file can give. Each multiplies a value of the material, or the ambient light.
enum FactorMap : size_t { RoughnessFactor, MetallicFactor, OcclusionFactor, EmissiveFactor, FactorMapCount };
/// Their samplers in lambent/maps.glsl.
inline constexpr std::array<const char*, FactorMapCount> factorSamplers{
    "lambentRoughnessMap", "lambentMetallicMap", "lambentOcclusionMap", "lambentEmissiveMap"};

/// What a model's file says of a part's look. What it leaves out comes from the scene's material.
struct PartMaterial {
    glm::vec3 diffuse{1};
    std::optional<glm::vec3> specular;
    std::optional<glm::vec3> emissive;
    std::optional<float> shininess;
    std::optional<float> roughness;
    std::optional<float> metallic;
    PartTexture diffuseMap;
    PartTexture normalMap;
    std::array<PartTexture, FactorMapCount> factorMaps;

    Material over(Material material) const;
};

struct Part {
    size_t firstIndex = 0;
    size_t indexCount = 0;
    std::optional<PartMaterial> material;
    QString materialName; ///< It is empty where the file gives the part no material.
    size_t corners = 3;   ///< The indices of one primitive: 2 for lines, and 1 for points.

    size_t primitiveCount() const { return indexCount / corners; }
};

struct Rig;

/// Indexed triangles, counterclockwise from outside. Each attribute has one entry per vertex, or none at all.
struct Mesh {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> texCoords; ///< (0, 0) is a picture's bottom left.
    std::vector<glm::vec4> tangents;  ///< Along u; w is the sign that makes cross(normal, tangent) run along v.
    std::vector<glm::vec4> colors;
    std::vector<glm::vec2> lightmapCoords;
    std::vector<quint32> indices;
    std::vector<Part> parts;
    bool colorsAreSrgb = false;
    std::shared_ptr<const Rig> rig; ///< Only a model with animations has one.

    /// Calls `visit(MeshArray, values)` for each attribute that is stored.
    template <class Self, class Visit>
    static void forEachAttribute(Self& mesh, Visit visit)
    {
        visit(MeshArray::Position, mesh.positions);
        visit(MeshArray::Normal, mesh.normals);
        visit(MeshArray::TexCoord, mesh.texCoords);
        visit(MeshArray::Tangent, mesh.tangents);
        visit(MeshArray::Color, mesh.colors);
        visit(MeshArray::LightmapCoord, mesh.lightmapCoords);
    }
};

struct Bounds {
    glm::vec3 low{std::numeric_limits<float>::max()};
    glm::vec3 high{std::numeric_limits<float>::lowest()};

    void add(glm::vec3 point);
    void add(const Bounds& other, const glm::mat4& transform);
    bool isEmpty() const { return low.x > high.x; }
    glm::vec3 center() const { return (low + high) / 2.0F; }
    float radius() const { return glm::distance(low, high) / 2; }

    bool operator==(const Bounds&) const = default;
};

Bounds boundsOf(const Mesh& mesh);

/// Works out an array that follows from the stored ones. Its w is 0. It is empty if the mesh lacks what it
/// needs.
std::vector<glm::vec4> deriveArray(const Mesh& mesh, MeshArray array);

} // namespace lambent
