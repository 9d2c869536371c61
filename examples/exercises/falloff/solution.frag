#version 330 core
#include <lambent/scene.glsl>

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

void main()
{
    Light lamp = lights[0];
    vec3 P = worldPosition;
    vec3 N = normalize(worldNormal);
    vec3 L = normalize(lamp.position - P);

    float d = distance(lamp.position, P);
    float falloff = 1.0 / (1.0 + d * d);

    vec3 E = lamp.color * lamp.intensity * falloff;
    vec3 color = material.diffuse * E * max(dot(N, L), 0.0);
    fragColor = vec4(color, 1.0);
}
