#pragma once

#include "assets/Mesh.h"

#include <glm/gtc/quaternion.hpp>

namespace lambent {

/// What moves a model's vertices. They are posed before any shader sees them, so tutorials' shaders, the probe
/// and shadows need to know nothing of bones. A rigid part is a skin with one joint.
struct Rig {
    struct Node {
        int parent = -1; ///< It comes earlier in the list.
        glm::vec3 translation{0};
        glm::quat rotation{1, 0, 0, 0};
        glm::vec3 scale{1};
        glm::mat4 matrix{1}; ///< A node that never moves may have this in place of the other three.
    };
    struct Joint {
        quint32 node = 0;
        glm::mat4 inverseBind{1};
    };
    struct Influence {
        quint32 joint = 0;
        float weight = 0;
    };
    /// What one morph target adds to one vertex.
    struct Delta {
        quint32 vertex = 0;
        glm::vec3 position{0};
        glm::vec3 normal{0};
    };
    struct Morph {
        quint32 weight = 0; ///< An index into `weights`.
        std::vector<Delta> deltas;
    };
    enum class Path : quint32 { Translation, Rotation, Scale, Weights };
    enum class Interpolation : quint32 { Step, Linear, CubicSpline };
    struct Channel {
        Path path = Path::Translation;
        Interpolation interpolation = Interpolation::Linear;
        quint32 target = 0; ///< A node, or the first of the weights.
        quint32 width = 3;  ///< The numbers in one value.
        std::vector<float> times;
        std::vector<float> values; ///< For a spline, each is between its two tangents.
    };
    struct Clip {
        QString name;
        std::vector<Channel> channels;

        double duration() const;
        /// The time within the clip, which loops.
        double timeAt(double seconds) const;
    };

    std::vector<Node> nodes;
    std::vector<Joint> joints;
    std::vector<Influence> influences; ///< Equally many for each vertex, whose weights add up to 1.
    std::vector<Morph> morphs;
    std::vector<float> weights;
    std::vector<Clip> clips;
    // The vertices before they are posed.
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
    glm::mat4 fit{1}; ///< Applied last.

    /// Leaves out a clip without channels, and gives a name to one that has none of its own.
    void add(Clip clip);
    /// Takes the mesh's vertices as those before posing, and leaves the mesh at rest. Returns holdsTogether(),
    /// and leaves the mesh as it is without that.
    bool takeVertices(Mesh& mesh);
    /// Whether every index is in range, for a mesh of so many vertices.
    bool holdsTogether(size_t vertices) const;
    /// The clip that a model's `animation` stands for. Null if there is none.
    const Clip* clipFor(const QString& animation) const;
    /// Each node's transform to the model. Without a clip, they are at rest.
    std::vector<glm::mat4> placesAt(const Clip* clip, double time) const;
    /// Sets the mesh's positions, normals and tangents. If a clip mirrors a part of a mesh that has been posed
    /// before, its triangles are turned over, so that the outside stays the front.
    void pose(Mesh& mesh, const Clip* clip, double time) const;
};

} // namespace lambent
