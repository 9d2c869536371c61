#version 330 core
// A discarded fragment leaves no color and no depth, so
// holes need no blending, and the shadow has them too.
#include <lambent/lights.glsl>
#include <lambent/shadows.glsl>

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

uniform float amount = 0.45;  // @range 0 1  How much is gone
uniform float width = 0.08;   // @range 0 0.2  Of the burning edge
uniform vec3 ember = vec3(4.0, 0.9, 0.1);  // @color

// Waves that bend each other: smooth, between 0 and 1.
float swirl(vec3 p)
{
    p += 0.6 * sin(1.7 * p.yzx + 1.0);
    p += 0.25 * sin(4.3 * p.zxy);
    return 0.5 + dot(sin(p), cos(p.yzx)) / 3.1;
}

void main()
{
    vec3 P = worldPosition;
    float left = swirl(3.0 * P) - amount;
    if (left < 0.0)
        discard;

    vec3 N = unit(gl_FrontFacing ? worldNormal : -worldNormal);
    vec3 light = ambient.color;
    for (int i = 0; i < lightCount; ++i) {
        float facing = max(dot(N, toLight(lights[i], P)), 0.0);
        light += arrivingLight(lights[i], P) * facing * shadow(i, P, N);
    }
    float heat = power(1.0 - left / (width + 1e-5), 2.0);
    fragColor = vec4(material.diffuse * light + ember * heat, 1.0);
}
