#include "assets/GltfNodes.h"

#include <glm/gtc/type_ptr.hpp>

namespace lambent {
namespace {

Rig::Node convert(const tinygltf::Node& source, int parent)
{
    const auto floats = [](const std::vector<double>& numbers) {
        std::vector<float> result(numbers.size());
        std::ranges::transform(numbers, result.begin(),
                               [](double number) { return static_cast<float>(number); });
        return result;
    };
    Rig::Node node{parent};
    if (source.matrix.size() == 16)
        node.matrix = glm::make_mat4(floats(source.matrix).data());
    if (source.translation.size() == 3)
        node.translation = glm::make_vec3(floats(source.translation).data());
    if (source.scale.size() == 3)
        node.scale = glm::make_vec3(floats(source.scale).data());
    if (const std::vector<float> turn = floats(source.rotation); turn.size() == 4)
        node.rotation = glm::normalize(glm::quat(turn[3], turn[0], turn[1], turn[2]));
    return node;
}

ModelLight convert(const tinygltf::Light& source, const glm::mat4& place)
{
    const auto bounded = [](double number) { return static_cast<float>(std::clamp(number, 0.0, 1e9)); };
    const std::vector<double>& color = source.color;
    return {source.type == "directional" ? LightType::Directional
            : source.type == "spot"      ? LightType::Spot
                                         : LightType::Point,
            color.size() == 3 ? glm::vec3(bounded(color[0]), bounded(color[1]), bounded(color[2]))
                              : glm::vec3(1),
            bounded(source.intensity),
            place[3],
            -place[2],
            bounded(source.range),
            glm::degrees(bounded(source.spot.innerConeAngle)),
            glm::degrees(bounded(source.spot.outerConeAngle))};
}

ModelCamera convert(const tinygltf::Camera& source, const glm::mat4& place)
{
    return {place[3], -place[2],
            glm::degrees(static_cast<float>(std::clamp(source.perspective.yfov, 0.0, 4.0)))};
}

class NodeReader {
public:
    NodeReader(GltfFile& file, Rig& rig)
        : m_file(file), m_model(file.model()), m_rig(rig), m_places(m_model.nodes.size())
    {
    }

    std::vector<GltfInstance> read(Mesh& mesh, QStringList& unused)
    {
        if (!m_model.scenes.empty())
            for (const int root : m_file.at(m_model.scenes, std::max(m_model.defaultScene, 0), "scene").nodes)
                addTree(root);
        const size_t shown = m_order.size();
        // Joints may lie outside the scene.
        std::vector<bool> isChild(m_model.nodes.size());
        for (const tinygltf::Node& node : m_model.nodes)
            for (const int child : node.children)
                isChild[static_cast<size_t>(&m_file.at(m_model.nodes, child, "node") - m_model.nodes.data())] =
                    true;
        for (size_t index = 0; index < isChild.size(); ++index)
            if (!isChild[index])
                addTree(static_cast<int>(index));

        std::vector<GltfInstance> instances;
        const std::vector<glm::mat4> matrices = m_rig.placesAt(nullptr, 0);
        for (size_t place = 0; place < (m_model.scenes.empty() ? m_order.size() : shown); ++place) {
            const tinygltf::Node& node = *m_order[place];
            if (node.mesh >= 0)
                instances.push_back(instanceAt(static_cast<quint32>(place)));
            if (const int light = indexIn(extensionOf(node.extensions, "KHR_lights_punctual"), "light");
                light >= 0)
                mesh.lights.push_back(convert(m_file.at(m_model.lights, light, "light"), matrices[place]));
            if (node.camera >= 0 && m_file.at(m_model.cameras, node.camera, "camera").type != "perspective")
                unused << "orthographic cameras";
            else if (node.camera >= 0)
                mesh.cameras.push_back(
                    convert(m_file.at(m_model.cameras, node.camera, "camera"), matrices[place]));
        }
        for (const tinygltf::Animation& animation : m_model.animations)
            addClip(animation);
        return instances;
    }

private:
    struct Weights {
        quint32 first = 0;
        quint32 count = 0;
    };

    /// A node that has been added is skipped, which also ends a cycle.
    void addTree(int root)
    {
        std::vector<std::pair<int, int>> pending{{root, -1}};
        for (size_t next = 0; next < pending.size(); ++next) {
            const auto [index, parent] = pending[next];
            const tinygltf::Node& node = m_file.at(m_model.nodes, index, "node");
            std::optional<quint32>& place = m_places[static_cast<size_t>(index)];
            if (place)
                continue;
            place = m_order.size();
            for (const int child : node.children)
                pending.emplace_back(child, static_cast<int>(m_order.size()));
            m_order.push_back(&node);
            m_rig.nodes.push_back(convert(node, parent));
        }
    }

    quint32 placeOf(int node) const
    {
        const std::optional<quint32> place = m_file.at(m_places, node, "node");
        if (!place)
            m_file.fail("a node is its own ancestor");
        return *place;
    }

    quint32 firstJointOf(int index)
    {
        const auto [first, isNew] = m_skins.try_emplace(index, m_rig.joints.size());
        const tinygltf::Skin& skin = m_file.at(m_model.skins, index, "skin");
        if (!isNew)
            return first->second;
        const std::vector<float> matrices =
            skin.inverseBindMatrices >= 0 ? m_file.floats(skin.inverseBindMatrices) : std::vector<float>();
        for (size_t at = 0; const int joint : skin.joints) {
            m_rig.joints.push_back(
                {placeOf(joint), at + 16 <= matrices.size() ? glm::make_mat4(&matrices[at]) : glm::mat4(1)});
            at += 16;
        }
        return first->second;
    }

    GltfInstance instanceAt(quint32 place)
    {
        const tinygltf::Node& node = *m_order[place];
        GltfInstance instance{&m_file.at(m_model.meshes, node.mesh, "mesh"), place};
        const auto hasWeights = [](const tinygltf::Primitive& part) {
            return part.attributes.contains("WEIGHTS_0");
        };
        if (node.skin >= 0 && std::ranges::all_of(instance.mesh->primitives, hasWeights)) {
            instance.firstJoint = firstJointOf(node.skin);
            instance.skinJoints =
                static_cast<quint32>(m_file.at(m_model.skins, node.skin, "skin").joints.size());
        }
        if (instance.skinJoints == 0) {
            instance.firstJoint = static_cast<quint32>(m_rig.joints.size());
            m_rig.joints.push_back({place});
        }
        size_t targets = 0;
        for (const tinygltf::Primitive& primitive : instance.mesh->primitives)
            targets = std::max(targets, primitive.targets.size());
        instance.firstWeight = static_cast<quint32>(m_rig.weights.size());
        const std::vector<double>& weights = node.weights.empty() ? instance.mesh->weights : node.weights;
        for (size_t target = 0; target < targets; ++target)
            m_rig.weights.push_back(target < weights.size() ? static_cast<float>(weights[target]) : 0);
        m_weights[place] = {instance.firstWeight, static_cast<quint32>(targets)};
        return instance;
    }

    void addClip(const tinygltf::Animation& animation)
    {
        Rig::Clip clip{QString::fromStdString(animation.name)};
        for (const tinygltf::AnimationChannel& source : animation.channels) {
            const qsizetype path = QStringList{"translation", "rotation", "scale", "weights"}.indexOf(
                QString::fromStdString(source.target_path));
            if (path < 0 || source.target_node < 0)
                continue;
            const tinygltf::AnimationSampler& sampler =
                m_file.at(animation.samplers, source.sampler, "animation sampler");
            Rig::Channel channel{static_cast<Rig::Path>(path),
                                 sampler.interpolation == "STEP"          ? Rig::Interpolation::Step
                                 : sampler.interpolation == "CUBICSPLINE" ? Rig::Interpolation::CubicSpline
                                                                          : Rig::Interpolation::Linear,
                                 placeOf(source.target_node),
                                 3,
                                 m_file.floats(sampler.input),
                                 m_file.floats(sampler.output)};
            if (channel.path == Rig::Path::Rotation) {
                channel.width = 4;
            } else if (channel.path == Rig::Path::Weights) {
                const Weights weights = m_weights[channel.target];
                channel.target = weights.first;
                channel.width = weights.count;
            }
            if (channel.width > 0 && !channel.times.empty())
                clip.channels.push_back(std::move(channel));
        }
        m_rig.add(std::move(clip));
    }

    GltfFile& m_file;
    const tinygltf::Model& m_model;
    Rig& m_rig;
    std::vector<std::optional<quint32>> m_places; ///< Where each of the file's nodes is in the rig.
    std::vector<const tinygltf::Node*> m_order;   ///< The other way round.
    std::map<int, quint32> m_skins;               ///< The first joint of each.
    std::map<quint32, Weights> m_weights;         ///< By the node in the rig.
};

} // namespace

std::vector<GltfInstance> readGltfNodes(GltfFile& file, Rig& rig, Mesh& mesh, QStringList& unused)
{
    return NodeReader(file, rig).read(mesh, unused);
}

} // namespace lambent
