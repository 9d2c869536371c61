#pragma once

#include "base/MeshArray.h"
#include "scene/Scene.h"

#include <QImage>

namespace lambent {

inline constexpr size_t triangleLimit = 20'000'000;

struct PartTexture {
    QImage image;
    QString name; ///< Of its file, for the user.
    Wrap wrap = Wrap::Repeat;
    glm::vec3 average{1};       ///< As stored, not decoded.
    std::optional<Wrap> wrapUp; ///< Along v, if that differs.
    Filter filter = Filter::Mipmap;
    bool isBlocky = false;      ///< It is enlarged by the nearest texel, whatever the filter.
    std::optional<int> channel; ///< If this is set, the map is that one channel of the picture.
    bool isInverted = false;    ///< It holds gloss for roughness, or normals whose green is down.
    /// Takes the part's coordinates to the map's, unless they are the same.
    std::optional<glm::mat3> placement;
    bool usesLightmapCoords = false; ///< Those are what the placement is applied to.
};

using PartMaps = std::map<MapSlot, PartTexture>;

/// A material of a model's file. What it leaves out comes from the scene's material.
struct PartMaterial : MaterialValues {
    QString name;
    PartMaps maps;

    /// White, opaque and without layers, for a reader to fill in.
    static PartMaterial plain(const QString& name = {});
    /// Otherwise the file only names it, or has no material for the part.
    bool isDefined() const { return diffuse.has_value(); }
    /// Does nothing for a picture that could not be read.
    void setMap(MapSlot slot, const PartTexture& map);
};

struct Part {
    size_t firstIndex = 0;
    size_t indexCount = 0;
    size_t material = 0; ///< An index into the mesh's materials.
    size_t corners = 3;  ///< The indices of one primitive: 2 for lines, and 1 for points.

    size_t primitiveCount() const { return indexCount / corners; }
};

/// A light of a model's file, in the mesh's space.
struct ModelLight {
    LightType type = LightType::Point;
    glm::vec3 color{1};
    float intensity = 1; ///< The irradiance that it gives at a distance of 1.
    glm::vec3 position{0};
    glm::vec3 direction{0, 0, -1};
    float range = 0;      ///< It is 0 if the light has no end.
    float innerAngle = 0; ///< Both angles are in degrees from a spot light's axis.
    float outerAngle = 45;
};

/// A camera of a model's file, in the mesh's space.
struct ModelCamera {
    glm::vec3 position{0};
    glm::vec3 direction{0, 0, -1};
    float fov = 45; ///< The vertical angle, in degrees.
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
    std::vector<PartMaterial> materials = std::vector<PartMaterial>(1); ///< The first says nothing.
    bool colorsAreSrgb = false;
    std::shared_ptr<const Rig> rig; ///< Only a model with animations has one.
    std::vector<ModelLight> lights;
    std::vector<ModelCamera> cameras;

    const PartMaterial& materialOf(const Part& part) const { return materials[part.material]; }
    /// Returns its index.
    size_t addMaterial(PartMaterial material);
    /// Those of the materials, sorted, and each once.
    QStringList materialNames() const;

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

struct Sphere {
    glm::dvec3 center{0};
    double radius = 0;

    /// Where the point is once this has become the unit sphere.
    glm::vec3 fit(glm::vec3 point) const { return (glm::dvec3(point) - center) / radius; }
};

/// About the middle of the points' box.
Sphere sphereAround(const std::vector<glm::vec3>& points);

/// Works out an array that follows from the stored ones. Its w is 0. It is empty if the mesh lacks what it
/// needs.
std::vector<glm::vec4> deriveArray(const Mesh& mesh, MeshArray array);

} // namespace lambent
