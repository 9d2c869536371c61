#version 330 core
// Alpha is how much of what lies behind is covered. It
// counts because Blend is "alpha", under Render state.
#include <lambent/lights.glsl>
#include <lambent/reflection.glsl>

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

uniform float opacity = 0.3;  // @range 0 1  Seen head on
uniform float edge = 0.7;     // @range 0 1  More at the outline

void main()
{
    vec3 P = worldPosition;
    vec3 V = unit(cameraPosition - P);
    vec3 N = unit(gl_FrontFacing ? worldNormal : -worldNormal);

    vec3 color = material.diffuse * ambient.color;
    float shine = 0.0;
    for (int i = 0; i < lightCount; ++i) {
        vec3 L = toLight(lights[i], P);
        vec3 E = arrivingLight(lights[i], P);
        color += material.diffuse * E * (0.6 + 0.4 * dot(N, L));
        shine += E.g * blinnTerm(N, L, V, 300.0);
    }

    // A glancing ray passes through more of the wall.
    float glancing = power(1.0 - abs(dot(N, V)), 3.0);
    float alpha = mix(opacity, 1.0, edge * glancing);
    fragColor = vec4(color + shine, min(alpha + shine, 1.0));
}
