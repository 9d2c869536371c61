#version 330 core
// Only the sky's light, as if nothing were in its way.
#include <lambent/math.glsl>
#include <lambent/scene.glsl>

in vec3 worldNormal;
out vec4 fragColor;

void main()
{
    float up = 0.5 + 0.5 * unit(worldNormal).y;
    vec3 light = mix(ambient.ground, ambient.sky, up);
    fragColor = vec4(material.diffuse * light, 1.0);
}
