#pragma once

#include "assets/Rig.h"

struct aiMesh;
struct aiNode;
struct aiScene;

namespace lambent {

/// The tree of a file that assimp has read, and what hangs in it. The scene must outlive this.
class AssimpNodes {
public:
    /// A mesh at a node.
    struct Instance {
        const aiMesh* mesh = nullptr;
        quint32 node = 0;
        glm::mat4 transform{1}; ///< The node's, at rest.
        size_t firstVertex = 0; ///< In the whole model's mesh.
    };

    explicit AssimpNodes(const aiScene& scene);

    std::vector<Instance> instances() const;
    void addLightsAndCameras(Mesh& mesh, QStringList& unused) const;

    /// A rig without its vertices. `origins` has, for each vertex of the finished mesh, the one that it was
    /// made from, as the instances number them. It has no clips if the file has none.
    Rig rigFor(const std::vector<Instance>& instances, const std::vector<quint32>& origins,
               QStringList& unused) const;

private:
    std::optional<quint32> find(const QString& name) const;
    void addInfluences(Rig& rig, const Instance& instance, std::vector<std::vector<Rig::Influence>>& all) const;
    void addClips(Rig& rig, const std::vector<Instance>& instances,
                  const std::vector<quint32>& firstWeights) const;

    const aiScene& m_scene;
    std::vector<const aiNode*> m_nodes; ///< Each comes after its parent.
    std::vector<int> m_parents;
    std::vector<glm::mat4> m_places;
    QHash<QString, quint32> m_byName;
};

} // namespace lambent
