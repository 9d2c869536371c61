#version 330 core
#include <lambent/lights.glsl>

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

// N, L and V have length 1.
float gloss(vec3 N, vec3 L, vec3 V)
{
    // Your code goes here.
    return 0.0;
}

void main()
{
    vec3 P = worldPosition;
    vec3 N = normalize(worldNormal);
    vec3 V = normalize(cameraPosition - P);

    vec3 color = material.diffuse * ambient.color;
    for (int i = 0; i < lightCount; ++i) {
        vec3 L = toLight(lights[i], P);
        vec3 E = arrivingLight(lights[i], P);
        color += E * material.diffuse * max(dot(N, L), 0.0);
        color += E * material.specular * gloss(N, L, V);
    }
    fragColor = vec4(color, 1.0);
}
