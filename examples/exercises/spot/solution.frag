#version 330 core
#include <lambent/lights.glsl>

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

void main()
{
    Light spot = lights[0];
    vec3 P = worldPosition;
    vec3 N = normalize(worldNormal);
    vec3 L = normalize(spot.position - P);

    float cosAngle = dot(-L, spot.direction);
    float beam = smoothstep(spot.cosOuter, spot.cosInner, cosAngle);

    vec3 E = spot.color * spot.intensity * beam;
    E *= attenuation(spot, P) * max(dot(N, L), 0.0);
    fragColor = vec4(material.diffuse * (E + ambient.color), 1.0);
}
