#version 330 core
#include <lambent/lightmap.glsl>
#include <lambent/lights.glsl>

in vec2 lightmapCoord;
in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

void main()
{
    vec3 P = worldPosition;
    vec3 N = normalize(worldNormal);

    vec3 light = bakedLight(lightmapCoord);

    for (int i = 0; i < lightCount; ++i) {
        float facing = max(dot(N, toLight(lights[i], P)), 0.0);
        light += arrivingLight(lights[i], P) * facing;
    }
    fragColor = vec4(material.diffuse * light, 1.0);
}
