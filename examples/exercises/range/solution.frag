#version 330 core
#include <lambent/lights.glsl>

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

vec3 forScreen(vec3 light)
{
    vec3 inRange = light / (1.0 + light);
    return pow(inRange, vec3(1.0 / 2.2));
}

void main()
{
    vec3 P = worldPosition;
    vec3 N = normalize(worldNormal);
    vec3 L = toLight(lights[0], P);
    vec3 E = arrivingLight(lights[0], P) * max(dot(N, L), 0.0);
    vec3 light = material.diffuse * (E + ambient.color);
    fragColor = vec4(forScreen(light), 1.0);
}
