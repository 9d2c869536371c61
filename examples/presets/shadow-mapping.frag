#version 330 core
// An earlier pass has drawn the scene's depth as the light
// sees it. What lies deeper than that is in shadow.
#include <lambent/lights.glsl>

uniform sampler2D shadowMap;
uniform mat4 lightMatrix;  // World space to the light's clip space

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

uniform float bias = 0.004;  // @range 0 0.06

void main()
{
    vec3 P = worldPosition;
    vec4 clip = lightMatrix * vec4(P, 1.0);
    vec3 inMap = 0.5 * clip.xyz / max(clip.w, 1e-6) + 0.5;

    // A texel holds one depth for a whole patch of a slope,
    // so without the bias half of the patch shades itself.
    float nearest = texture(shadowMap, inMap.xy).r;
    float lit = step(min(inMap.z, 1.0) - bias, nearest);

    vec3 L = toLight(lights[0], P);
    float facing = max(dot(unit(worldNormal), L), 0.0);
    vec3 light = ambient.color;
    light += arrivingLight(lights[0], P) * facing * lit;
    fragColor = vec4(material.diffuse * light, 1.0);
}
