#include "inputs/LightSlots.h"

#include "scene/Pose.h"

namespace lambent {
namespace {

/// The light that comes nearest to it among those of another kind.
Light asKind(Light light, LightKind kind, glm::vec3 center)
{
    constexpr float sunDistance = 4;
    if (light.type == LightType::Directional)
        light.position = center - sunDistance * light.direction;
    else if (light.type == LightType::Point || kind == LightKind::Directional)
        light.direction = unitOr(center - light.position, light.direction);
    if (kind != LightKind::Any)
        light.type = typeOf(kind);
    return light;
}

} // namespace

LightKind kindOf(const Light& light)
{
    return light.type == LightType::Point  ? LightKind::Point
           : light.type == LightType::Spot ? LightKind::Spot
                                           : LightKind::Directional;
}

LightType typeOf(LightKind kind)
{
    return kind == LightKind::Point  ? LightType::Point
           : kind == LightKind::Spot ? LightType::Spot
                                     : LightType::Directional;
}

std::map<LightKind, int> lightCapacityOf(const glsl::Inputs& inputs)
{
    std::map<LightKind, int> capacity;
    for (const glsl::Input& input : inputs) {
        const Binding& binding = input.binding;
        if (input.isRead && !input.fromLibrary && infoOf(binding.meaning).is(MeaningInfo::OfLight) &&
            binding.meaning != Meaning::LightCount)
            capacity[binding.lights] =
                std::max(capacity[binding.lights], binding.index + input.elements.back().index + 1);
    }
    return capacity;
}

LightSlots::LightSlots(const glsl::Inputs& inputs, std::span<const Light> lights, glm::vec3 center)
{
    std::map<LightKind, int> capacity = lightCapacityOf(inputs);
    if (capacity.empty()) // It may still ask for their number.
        capacity[LightKind::Any] = maxLights;
    for (const auto& [kind, room] : capacity) {
        std::vector<Light>& chosen = m_lights[kind];
        const auto take = [&, wanted = kind, most = room](const std::function<bool(const Light&)>& fits) {
            for (const Light& light : lights)
                if (fits(light) && std::ssize(chosen) < most)
                    chosen.push_back(asKind(light, wanted, center));
        };
        const auto hasNoPlace = [&](const Light& light) {
            return !capacity.contains(kindOf(light)) && !capacity.contains(LightKind::Any);
        };
        take([&, wanted = kind](const Light& light) {
            return wanted == LightKind::Any || kindOf(light) == wanted ||
                   (wanted == LightKind::Point && light.type == LightType::Spot && hasNoPlace(light));
        });
        // A shader that knows one kind only should not stay dark for want of it.
        if (chosen.empty() && capacity.size() == 1)
            take(hasNoPlace);
    }
}

int LightSlots::count(LightKind kind) const
{
    const auto found = m_lights.find(kind);
    return found != m_lights.end() ? static_cast<int>(found->second.size()) : 0;
}

const Light& LightSlots::at(LightKind kind, int index) const
{
    return isUsed(kind, index) ? m_lights.at(kind)[static_cast<size_t>(index)] : m_unused;
}

} // namespace lambent
