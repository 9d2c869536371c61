#version 330 core
#include <lambent/lights.glsl>
#include <lambent/reflection.glsl>

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

void main()
{
    vec3 P = worldPosition;
    vec3 V = normalize(cameraPosition - P);

    // Your code goes here.
    vec3 N = worldNormal;

    vec3 color = material.diffuse * ambient.color;
    for (int i = 0; i < lightCount; ++i) {
        vec3 L = toLight(lights[i], P);
        vec3 E = arrivingLight(lights[i], P);
        float gloss = phongTerm(N, L, V, material.shininess);
        color += E * material.diffuse * lambertTerm(N, L);
        color += E * material.specular * gloss;
    }
    fragColor = vec4(color, 1.0);
}
