#version 330 core
// The main pass has drawn everything else. This one shows
// that picture again, from where the bent ray would end.
#include <lambent/lights.glsl>
#include <lambent/reflection.glsl>

uniform sampler2D sceneColor;

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

uniform float ior = 1.3;    // @range 1 2  The index of refraction
uniform float depth = 1.6;  // @range 0 4  How far the ray goes
uniform float dispersion = 0.02;  // @range 0 0.1  Blue bends more

vec3 behind(vec3 N, vec3 V, float index)
{
    vec3 bent = refract(-V, N, 1.0 / max(index, 1.0));
    vec3 end = worldPosition + depth * bent;
    vec4 clip = projectionMatrix * viewMatrix * vec4(end, 1.0);
    return texture(sceneColor, 0.5 * clip.xy / clip.w + 0.5).rgb;
}

void main()
{
    vec3 N = unit(worldNormal);
    vec3 V = unit(cameraPosition - worldPosition);
    vec3 color = vec3(behind(N, V, ior - dispersion).r,
                      behind(N, V, ior).g,
                      behind(N, V, ior + dispersion).b);

    float fresnel = power(1.0 - dot(N, V), 5.0);
    color = mix(color, ambient.sky, 0.6 * fresnel);
    for (int i = 0; i < lightCount; ++i) {
        vec3 L = toLight(lights[i], worldPosition);
        vec3 light = arrivingLight(lights[i], worldPosition);
        color += 2.0 * light * blinnTerm(N, L, V, 600.0);
    }
    fragColor = vec4(color, 1.0);
}
