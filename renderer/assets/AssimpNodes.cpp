#include "assets/AssimpNodes.h"

#include "scene/Pose.h"

#include <assimp/scene.h>
#include <glm/gtc/type_ptr.hpp>

#include <numbers>
#include <span>

namespace lambent {
namespace {

constexpr size_t mostInfluences = 8;

glm::mat4 matrixOf(const aiMatrix4x4& rows)
{
    return glm::transpose(glm::make_mat4(&rows.a1));
}

glm::vec3 vectorOf(const aiVector3D& v)
{
    return {v.x, v.y, v.z};
}

glm::mat4 inverseOrIdentity(const glm::mat4& matrix)
{
    return glm::determinant(glm::dmat4(matrix)) != 0 ? glm::mat4(glm::inverse(glm::dmat4(matrix)))
                                                     : glm::mat4(1);
}

/// A clip replaces the parts one by one.
Rig::Node inParts(const aiNode& node, int parent)
{
    aiVector3D scale;
    aiQuaternion turn;
    aiVector3D shift;
    node.mTransformation.Decompose(scale, turn, shift);
    return {parent, vectorOf(shift), glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z)),
            vectorOf(scale)};
}

/// `write(key, values)` appends the numbers of one key. Keys that go back in time are left out.
template <class Key, class Write>
void addChannel(Rig::Clip& clip, Rig::Channel channel, std::span<Key> keys, double ticksPerSecond, Write write)
{
    for (const Key& key : keys) {
        const auto time = static_cast<float>(std::clamp(key.mTime / ticksPerSecond, -1e9, 1e9));
        if (std::isfinite(time) && (channel.times.empty() || time >= channel.times.back())) {
            channel.times.push_back(time);
            write(key, channel.values);
        }
    }
    if (!channel.times.empty() && channel.width > 0)
        clip.channels.push_back(std::move(channel));
}

void addTrack(Rig::Clip& clip, const aiNodeAnim& track, quint32 node, double ticksPerSecond)
{
    const auto writeVector = [](const aiVectorKey& key, std::vector<float>& values) {
        values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
    };
    addChannel(clip, {.path = Rig::Path::Translation, .target = node},
               std::span(track.mPositionKeys, track.mNumPositionKeys), ticksPerSecond, writeVector);
    addChannel(clip, {.path = Rig::Path::Scale, .target = node},
               std::span(track.mScalingKeys, track.mNumScalingKeys), ticksPerSecond, writeVector);
    addChannel(clip, {.path = Rig::Path::Rotation, .target = node, .width = 4},
               std::span(track.mRotationKeys, track.mNumRotationKeys), ticksPerSecond,
               [](const aiQuatKey& key, std::vector<float>& values) {
                   values.insert(values.end(), {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w});
               });
}

/// `copies` lists the finished mesh's vertices by their origin.
void addMorphs(Rig& rig, const AssimpNodes::Instance& instance,
               const std::vector<std::pair<quint32, quint32>>& copies)
{
    const aiMesh& mesh = *instance.mesh;
    const auto from = [&copies](size_t origin) {
        return std::ranges::lower_bound(copies, std::pair(static_cast<quint32>(origin), 0U));
    };
    const std::span own(from(instance.firstVertex), from(instance.firstVertex + mesh.mNumVertices));
    const glm::mat3 forNormals = normalMatrix(instance.transform);
    for (const aiAnimMesh* target : std::span(mesh.mAnimMeshes, mesh.mNumAnimMeshes)) {
        Rig::Morph& morph = rig.morphs.emplace_back(Rig::Morph{static_cast<quint32>(rig.weights.size())});
        rig.weights.push_back(0);
        if (!target->mVertices || target->mNumVertices != mesh.mNumVertices)
            continue;
        for (const auto& [origin, vertex] : own) {
            const size_t at = origin - instance.firstVertex;
            const auto normalIn = [&](const aiVector3D* normals) {
                return target->mNormals && mesh.mNormals ? unitOr(forNormals * vectorOf(normals[at]), {})
                                                         : glm::vec3(0);
            };
            if (target->mVertices[at] != mesh.mVertices[at])
                morph.deltas.push_back(
                    {vertex,
                     glm::mat3(instance.transform) * vectorOf(target->mVertices[at] - mesh.mVertices[at]),
                     normalIn(target->mNormals) - normalIn(mesh.mNormals)});
        }
    }
}

} // namespace

AssimpNodes::AssimpNodes(const aiScene& scene) : m_scene(scene)
{
    for (std::vector<std::pair<const aiNode*, int>> pending{{scene.mRootNode, -1}}; !pending.empty();) {
        const auto [node, parent] = pending.back();
        pending.pop_back();
        for (const aiNode* child : std::span(node->mChildren, node->mNumChildren))
            pending.emplace_back(child, static_cast<int>(m_nodes.size()));
        m_byName.insert(node->mName.C_Str(), static_cast<quint32>(m_nodes.size()));
        m_nodes.push_back(node);
        m_parents.push_back(parent);
        m_places.push_back((parent >= 0 ? m_places[static_cast<size_t>(parent)] : glm::mat4(1)) *
                           matrixOf(node->mTransformation));
    }
}

std::optional<quint32> AssimpNodes::find(const QString& name) const
{
    return m_byName.contains(name) ? std::optional(m_byName[name]) : std::nullopt;
}

std::vector<AssimpNodes::Instance> AssimpNodes::instances() const
{
    std::vector<Instance> all;
    for (quint32 node = 0; node < m_nodes.size(); ++node)
        for (const unsigned index : std::span(m_nodes[node]->mMeshes, m_nodes[node]->mNumMeshes))
            all.push_back({m_scene.mMeshes[index], node, m_places[node]});
    return all;
}

void AssimpNodes::addLightsAndCameras(Mesh& mesh, QStringList& unused) const
{
    const auto placeOf = [this](const aiString& name) { return m_places[find(name.C_Str()).value_or(0)]; };
    for (const aiLight* source : std::span(m_scene.mLights, m_scene.mNumLights)) {
        const glm::vec3 color(source->mColorDiffuse.r, source->mColorDiffuse.g, source->mColorDiffuse.b);
        const float peak = std::max({color.r, color.g, color.b, 1e-6F});
        const glm::mat4 place = placeOf(source->mName);
        ModelLight light{source->mType == aiLightSource_DIRECTIONAL ? LightType::Directional
                         : source->mType == aiLightSource_SPOT      ? LightType::Spot
                                                                    : LightType::Point,
                         color / peak,
                         std::numbers::pi_v<float> * peak,
                         place * glm::vec4(vectorOf(source->mPosition), 1),
                         glm::mat3(place) * vectorOf(source->mDirection),
                         0,
                         glm::degrees(source->mAngleInnerCone) / 2,
                         glm::degrees(source->mAngleOuterCone) / 2};
        // These formats have no units of light. Their colors are what arrives at the model.
        if (light.type != LightType::Directional)
            light.intensity *= std::pow(glm::distance(light.position, boundsOf(mesh).center()), 2.0F);
        if (source->mType == aiLightSource_AMBIENT || source->mType == aiLightSource_AREA)
            unused << (source->mType == aiLightSource_AREA ? "area lights" : "ambient lights");
        else
            mesh.lights.push_back(light);
    }
    for (const aiCamera* source : std::span(m_scene.mCameras, m_scene.mNumCameras)) {
        const glm::mat4 place = placeOf(source->mName);
        const float aspect = source->mAspect > 0 ? source->mAspect : 1;
        mesh.cameras.push_back({place[3], glm::mat3(place) * vectorOf(source->mLookAt),
                                2 * glm::degrees(std::atan(std::tan(source->mHorizontalFOV / 2) / aspect))});
    }
}

/// The mesh's vertices are where its node has put them, so each joint undoes that first.
void AssimpNodes::addInfluences(Rig& rig, const Instance& instance,
                                std::vector<std::vector<Rig::Influence>>& all) const
{
    const glm::mat4 toOwnSpace = inverseOrIdentity(instance.transform);
    const auto own = std::span(all).subspan(instance.firstVertex, instance.mesh->mNumVertices);
    for (const aiBone* bone : std::span(instance.mesh->mBones, instance.mesh->mNumBones)) {
        const std::optional<quint32> node = find(bone->mName.C_Str());
        if (!node)
            continue;
        for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights))
            if (weight.mVertexId < own.size() && weight.mWeight > 0)
                own[weight.mVertexId].push_back({static_cast<quint32>(rig.joints.size()), weight.mWeight});
        // assimp gives zeros for a Collada skin that leaves out its optional bind shape.
        const glm::mat4 offset = matrixOf(bone->mOffsetMatrix);
        rig.joints.push_back(
            {*node, offset == glm::mat4(0) ? inverseOrIdentity(m_places[*node]) : offset * toOwnSpace});
    }
    for (std::vector<Rig::Influence>& influences : own) {
        if (influences.empty())
            influences.push_back({static_cast<quint32>(rig.joints.size()), 1});
        std::ranges::sort(influences, std::greater(), &Rig::Influence::weight);
    }
    rig.joints.push_back({instance.node, toOwnSpace});
}

void AssimpNodes::addClips(Rig& rig, const std::vector<Instance>& instances,
                           const std::vector<quint32>& firstWeights) const
{
    for (const aiAnimation* animation : std::span(m_scene.mAnimations, m_scene.mNumAnimations)) {
        const double ticksPerSecond = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
        Rig::Clip clip{animation->mName.C_Str()};
        for (const aiNodeAnim* track : std::span(animation->mChannels, animation->mNumChannels)) {
            if (const std::optional<quint32> node = find(track->mNodeName.C_Str())) {
                rig.nodes[*node] = inParts(*m_nodes[*node], m_parents[*node]);
                addTrack(clip, *track, *node, ticksPerSecond);
            }
        }
        for (const aiMeshMorphAnim* track :
             std::span(animation->mMorphMeshChannels, animation->mNumMorphMeshChannels)) {
            // For FBX, assimp adds a star and a number to the node's name.
            const std::optional<quint32> node = find(QString(track->mName.C_Str()).section('*', 0, 0));
            for (size_t index = 0; index < instances.size(); ++index) {
                const quint32 width = instances[index].node == node ? instances[index].mesh->mNumAnimMeshes : 0;
                const auto write = [width](const aiMeshMorphKey& key, std::vector<float>& values) {
                    values.resize(values.size() + width);
                    for (unsigned i = 0; i < key.mNumValuesAndWeights; ++i)
                        if (key.mValues[i] < width)
                            values[values.size() - width + key.mValues[i]] =
                                static_cast<float>(key.mWeights[i]);
                };
                addChannel(clip, {.path = Rig::Path::Weights, .target = firstWeights[index], .width = width},
                           std::span(track->mKeys, width > 0 ? track->mNumKeys : 0), ticksPerSecond, write);
            }
        }
        rig.add(std::move(clip));
    }
}

Rig AssimpNodes::rigFor(const std::vector<Instance>& instances, const std::vector<quint32>& origins,
                        QStringList& unused) const
{
    Rig rig;
    for (size_t node = 0; node < m_nodes.size(); ++node)
        rig.nodes.push_back({.parent = m_parents[node], .matrix = matrixOf(m_nodes[node]->mTransformation)});
    std::vector<std::pair<quint32, quint32>> copies;
    copies.reserve(origins.size());
    for (const quint32 origin : origins)
        copies.emplace_back(origin, static_cast<quint32>(copies.size()));
    std::ranges::sort(copies);

    std::vector<std::vector<Rig::Influence>> all(instances.back().firstVertex +
                                                 instances.back().mesh->mNumVertices);
    std::vector<quint32> firstWeights;
    for (const Instance& instance : instances) {
        addInfluences(rig, instance, all);
        firstWeights.push_back(static_cast<quint32>(rig.weights.size()));
        addMorphs(rig, instance, copies);
    }
    const size_t most = std::ranges::max_element(all, {}, &std::vector<Rig::Influence>::size)->size();
    if (most > mostInfluences)
        unused << "weights past the eighth";
    for (const quint32 origin : origins) {
        all[origin].resize(std::min(most, mostInfluences));
        rig.influences.insert(rig.influences.end(), all[origin].begin(), all[origin].end());
    }
    addClips(rig, instances, firstWeights);
    return rig;
}

} // namespace lambent
