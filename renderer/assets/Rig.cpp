#include "assets/Rig.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <span>

namespace lambent {
namespace {

size_t valuesPerKey(const Rig::Channel& channel)
{
    return channel.interpolation == Rig::Interpolation::CubicSpline ? 3 : 1;
}

glm::quat quaternionOf(const float* xyzw)
{
    return glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

/// As appendix C of the glTF 2.0 specification has it.
std::vector<float> sample(const Rig::Channel& channel, double time)
{
    const std::vector<float>& times = channel.times;
    const auto next =
        static_cast<size_t>(std::ranges::upper_bound(times, static_cast<float>(time)) - times.begin());
    const size_t from = std::max<size_t>(next, 1) - 1;
    const size_t to = std::min(next, times.size() - 1);
    const float span = times[to] - times[from];
    const float t = span > 0 && channel.interpolation != Rig::Interpolation::Step
                        ? static_cast<float>(time - times[from]) / span
                        : 0;
    const size_t each = valuesPerKey(channel);
    const auto at = [&](size_t key, size_t part) {
        return &channel.values[(key * each + part) * channel.width];
    };
    if (channel.path == Rig::Path::Rotation && each == 1) {
        const glm::quat turn = glm::slerp(quaternionOf(at(from, 0)), quaternionOf(at(to, 0)), t);
        return {turn.x, turn.y, turn.z, turn.w};
    }
    std::vector<float> value(channel.width);
    const float eased = t * t * (3 - 2 * t);
    for (size_t i = 0; i < value.size(); ++i)
        value[i] = each == 1 ? glm::mix(at(from, 0)[i], at(to, 0)[i], t)
                             : glm::mix(at(from, 1)[i], at(to, 1)[i], eased) +
                                   span * t * (t - 1) * ((t - 1) * at(from, 2)[i] + t * at(to, 0)[i]);
    return value;
}

std::span<const Rig::Channel> channelsOf(const Rig::Clip* clip)
{
    return clip ? clip->channels : std::span<const Rig::Channel>();
}

bool fits(const Rig::Channel& channel, const Rig& rig)
{
    const bool isOfWeights = channel.path == Rig::Path::Weights;
    return !channel.times.empty() &&
           std::ranges::all_of(channel.times, [](float time) { return std::isfinite(time); }) &&
           std::ranges::is_sorted(channel.times) && channel.width > 0 &&
           channel.values.size() == channel.times.size() * valuesPerKey(channel) * channel.width &&
           (isOfWeights ? size_t{channel.target} + channel.width <= rig.weights.size()
                        : channel.target < rig.nodes.size() &&
                              channel.width == (channel.path == Rig::Path::Rotation ? 4 : 3));
}

void addMorphs(Mesh& mesh, const Rig& rig, const Rig::Clip* clip, double time)
{
    std::vector<float> weights = rig.weights;
    for (const Rig::Channel& channel : channelsOf(clip))
        if (channel.path == Rig::Path::Weights)
            std::ranges::copy(sample(channel, time), weights.begin() + channel.target);
    for (const Rig::Morph& morph : rig.morphs) {
        const float weight = weights[morph.weight];
        for (const Rig::Delta& delta : weight != 0 ? morph.deltas : std::span<const Rig::Delta>()) {
            mesh.positions[delta.vertex] += weight * delta.position;
            mesh.normals[delta.vertex] += weight * delta.normal;
        }
    }
}

/// A vertex without any weight goes with its first joint.
void normalizeWeights(std::span<Rig::Influence> influences, size_t vertices)
{
    for (size_t vertex = 0; vertex < vertices; ++vertex) {
        const size_t each = influences.size() / vertices;
        const auto own = influences.subspan(vertex * each, each);
        float sum = 0;
        for (const Rig::Influence& influence : own)
            sum += influence.weight;
        for (Rig::Influence& influence : own)
            influence.weight = sum > 0 ? influence.weight / sum : &influence == own.data() ? 1 : 0;
    }
}

} // namespace

double Rig::Clip::duration() const
{
    double longest = 0;
    for (const Channel& channel : channels)
        longest = std::max<double>(longest, channel.times.back());
    return longest;
}

double Rig::Clip::timeAt(double seconds) const
{
    const double length = duration();
    return length > 0 ? seconds - length * std::floor(seconds / length) : 0;
}

void Rig::add(Clip clip)
{
    clip.name = clip.name.simplified();
    if (clip.name.isEmpty() || clip.name == noAnimation || clipFor(clip.name))
        clip.name = QString("%1 %2").arg(clip.name.isEmpty() ? "Clip" : clip.name).arg(clips.size() + 1);
    if (!clip.channels.empty())
        clips.push_back(std::move(clip));
}

bool Rig::takeVertices(Mesh& mesh)
{
    positions = mesh.positions;
    normals = mesh.normals;
    tangents = mesh.tangents;
    normalizeWeights(influences, positions.size());
    const bool holds = holdsTogether(positions.size());
    if (holds)
        pose(mesh, nullptr, 0);
    return holds;
}

bool Rig::holdsTogether(size_t vertices) const
{
    bool holds = vertices > 0 && positions.size() == vertices && normals.size() == vertices &&
                 tangents.size() == vertices && !influences.empty() && influences.size() % vertices == 0;
    for (int index = 0; const Node& node : nodes)
        holds &= node.parent < index++;
    for (const Joint& joint : joints)
        holds &= joint.node < nodes.size();
    for (const Influence& influence : influences)
        holds &= influence.joint < joints.size();
    for (const Morph& morph : morphs)
        holds &= morph.weight < weights.size() &&
                 std::ranges::all_of(
                     morph.deltas, [vertices](const Delta& delta) { return delta.vertex < vertices; });
    for (const Clip& clip : clips)
        for (const Channel& channel : clip.channels)
            holds &= fits(channel, *this);
    return holds;
}

const Rig::Clip* Rig::clipFor(const QString& animation) const
{
    const auto found = animation.isEmpty() ? clips.begin() : std::ranges::find(clips, animation, &Clip::name);
    return found != clips.end() ? &*found : nullptr;
}

std::vector<glm::mat4> Rig::placesAt(const Clip* clip, double time) const
{
    std::vector<Node> moved = nodes;
    for (const Channel& channel : channelsOf(clip)) {
        if (channel.path == Path::Weights)
            continue;
        const std::vector<float> value = sample(channel, time);
        Node& node = moved[channel.target];
        if (channel.path == Path::Rotation)
            node.rotation = quaternionOf(value.data());
        else
            (channel.path == Path::Scale ? node.scale : node.translation) = glm::make_vec3(value.data());
    }
    std::vector<glm::mat4> places;
    places.reserve(moved.size());
    for (const Node& node : moved) {
        const glm::mat4 parent = node.parent >= 0 ? places[static_cast<size_t>(node.parent)] : glm::mat4(1);
        places.push_back(
            glm::scale(glm::translate(parent * node.matrix, node.translation) * glm::mat4_cast(node.rotation),
                       node.scale));
    }
    return places;
}

void Rig::pose(Mesh& mesh, const Clip* clip, double time) const
{
    mesh.positions = positions;
    mesh.normals = normals;
    const std::vector<glm::vec4> before = std::exchange(mesh.tangents, tangents);
    addMorphs(mesh, *this, clip, time);
    const std::vector<glm::mat4> places = placesAt(clip, time);
    std::vector<glm::mat4x3> skin;
    skin.reserve(joints.size());
    for (const Joint& joint : joints)
        skin.emplace_back(fit * places[joint.node] * joint.inverseBind);

    const size_t each = influences.size() / positions.size();
    for (size_t vertex = 0; vertex < positions.size(); ++vertex) {
        glm::mat4x3 blend(0);
        for (const auto& [joint, weight] : std::span(influences).subspan(vertex * each, each))
            if (weight != 0)
                blend += weight * skin[joint];
        // The cofactors take normals along as the inverse transpose does, and exist even at a scale of zero.
        const glm::dmat3 axes(blend);
        const glm::dmat3 cofactors(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                                   glm::cross(axes[0], axes[1]));
        const double side = glm::dot(axes[0], cofactors[0]) < 0 ? -1 : 1;
        const auto unit = [](glm::dvec3 vector, glm::vec3 otherwise) {
            const double length = glm::length(vector);
            return length > 0 && std::isfinite(length) ? glm::vec3(vector / length) : otherwise;
        };
        mesh.positions[vertex] = blend * glm::vec4(mesh.positions[vertex], 1);
        mesh.normals[vertex] = unit(side * (cofactors * glm::dvec3(mesh.normals[vertex])), normals[vertex]);
        mesh.tangents[vertex] = {unit(axes * glm::dvec3(tangents[vertex]), tangents[vertex]),
                                 side * tangents[vertex].w};
    }
    for (size_t first = 0; clip && first < mesh.indices.size(); first += 3)
        if (const quint32 corner = mesh.indices[first]; before[corner].w != mesh.tangents[corner].w)
            std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
}

} // namespace lambent
