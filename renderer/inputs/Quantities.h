#pragma once

#include "gl/Inputs.h"
#include "inputs/LightSlots.h"
#include "inputs/View.h"
#include "programs/Snapshot.h"

namespace lambent {

/// All that a bound number can be worked out from, for one part of one object.
struct Situation {
    const Scene& scene;
    const View& view;
    const LightSlots& lights;
    const Material& material;
    glm::mat4 model;
    glm::mat4 worldToView;
    glm::mat4 projection;
    glm::mat4 worldToLight;
    glm::vec2 resolution;
    int ambientShares; ///< How many inputs the ambient light is divided among.
};

/// The value for one element of a bound input, in the shape of its type.
gl::Numbers quantityFor(const Binding& binding, int element, const glsl::Type& type,
                        const Situation& situation);

} // namespace lambent
