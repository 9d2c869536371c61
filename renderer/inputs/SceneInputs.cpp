#include "inputs/SceneInputs.h"

namespace lambent {

void setViewpoint(gl::Inputs& inputs, const Viewpoint& viewpoint)
{
    inputs.set("viewMatrix", viewpoint.view);
    inputs.set("projectionMatrix", viewpoint.projection);
}

void setCamera(gl::Inputs& inputs, const Camera& camera, QSize size)
{
    const glm::vec2 resolution(size.width(), size.height());
    setViewpoint(inputs, {viewMatrix(camera), projectionMatrix(camera, resolution.x / resolution.y)});
    inputs.set("cameraPosition", camera.position);
    inputs.set("resolution", resolution);
}

void setAmbient(gl::Inputs& inputs, const Ambient& ambient)
{
    inputs.set("ambient.color", ambient.color);
    inputs.set("ambient.sky", ambient.sky);
    inputs.set("ambient.ground", ambient.ground);
}

void setLights(gl::Inputs& inputs, std::span<const Light> lights)
{
    // A shader may loop over every slot, so the unused ones are black but otherwise harmless.
    const Light unused{.color = glm::vec3(0), .intensity = 0, .direction = {0, -1, 0}};
    inputs.set("lightCount", static_cast<double>(lights.size()));
    for (size_t i = 0; i < maxLights; ++i) {
        const Light& light = i < lights.size() ? lights[i] : unused;
        const QString slot = QString("lights[%1].").arg(i);
        inputs.set(slot + "type", static_cast<int>(light.type));
        inputs.set(slot + "position", light.position);
        inputs.set(slot + "direction", light.direction);
        inputs.set(slot + "color", light.color);
        inputs.set(slot + "intensity", light.intensity);
        inputs.set(slot + "radius", light.radius);
        inputs.set(slot + "cosInner", std::cos(glm::radians(light.innerAngle)));
        inputs.set(slot + "cosOuter", std::cos(glm::radians(light.outerAngle)));
    }
}

} // namespace lambent
