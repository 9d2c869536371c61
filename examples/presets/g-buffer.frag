#version 330 core
// Deferred lighting, step 1: no light yet. Each output goes
// into a target, and notes what the surface is like there.
#include <lambent/math.glsl>
#include <lambent/scene.glsl>

in vec3 worldPosition;
in vec3 worldNormal;

layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 normal;
layout(location = 2) out vec4 position;

void main()
{
    albedo = vec4(material.diffuse, 1.0);
    normal = vec4(unit(worldNormal), material.shininess);
    position = vec4(worldPosition, 1.0);
}
