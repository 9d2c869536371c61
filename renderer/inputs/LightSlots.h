#pragma once

#include "linking/Inputs.h"
#include "scene/Scene.h"

#include <span>

namespace lambent {

LightKind kindOf(const Light& light);
/// `kind` must not be Any.
LightType typeOf(LightKind kind);

/// How many lights of each kind a program's own inputs have room for.
std::map<LightKind, int> lightCapacityOf(const glsl::Inputs& inputs);

/// Deals the scene's lights out to a program's own inputs.
class LightSlots {
public:
    /// `lights` come from placedLight(). One that has to stand in for another kind is turned to `center`.
    LightSlots(const glsl::Inputs& inputs, std::span<const Light> lights, glm::vec3 center);

    int count(LightKind kind) const;
    bool isUsed(LightKind kind, int index) const { return index < count(kind); }
    /// A slot that is not used holds a black light, which divides nothing by zero.
    const Light& at(LightKind kind, int index) const;

private:
    std::map<LightKind, std::vector<Light>> m_lights;
    Light m_unused{.color = glm::vec3(0), .intensity = 0, .position = {30, 50, 40}, .direction = {0, -1, 0}};
};

} // namespace lambent
