#pragma once

#include "assets/GltfFile.h"
#include "assets/Rig.h"

namespace lambent {

/// A mesh at a node of the scene.
struct GltfInstance {
    const tinygltf::Mesh* mesh = nullptr;
    quint32 node = 0;        ///< In the rig.
    quint32 firstJoint = 0;  ///< The first of its skin's, or else the one that carries it whole.
    quint32 skinJoints = 0;  ///< It is 0 without a skin.
    quint32 firstWeight = 0; ///< That of its first morph target.
};

/// Fills in the rig's nodes, joints, weights and clips, and the mesh's lights and cameras. Returns the
/// meshes that the file's scene shows.
std::vector<GltfInstance> readGltfNodes(GltfFile& file, Rig& rig, Mesh& mesh, QStringList& unused);

} // namespace lambent
