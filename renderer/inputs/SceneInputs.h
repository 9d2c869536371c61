#pragma once

#include "gl/Inputs.h"
#include "scene/Pose.h"

#include <span>

// The uniforms that shaders/lambent/scene.glsl declares, but for those of each object.

namespace lambent {

void setViewpoint(gl::Inputs& inputs, const Viewpoint& viewpoint);
void setCamera(gl::Inputs& inputs, const Camera& camera, QSize size);
void setAmbient(gl::Inputs& inputs, const Ambient& ambient);

/// `lights` come from placedLight().
void setLights(gl::Inputs& inputs, std::span<const Light> lights);

/// A vector or matrix that has been set.
template <class Floats>
Floats readBack(const gl::Inputs& inputs, const char* name)
{
    Floats value{};
    std::ranges::transform(std::get<gl::Numbers>(*inputs.find(name)), glm::value_ptr(value),
                           [](double number) { return static_cast<float>(number); });
    return value;
}

} // namespace lambent
