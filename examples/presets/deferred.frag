#version 330 core
// Deferred lighting, step 2: one light on one pixel, from
// what step 1 has noted. The lights add up by blending.
#include <lambent/reflection.glsl>
#include <lambent/scene.glsl>

uniform sampler2D gAlbedo, gNormal, gPosition;

flat in vec3 lampPosition;
flat in vec3 lampColor;
in vec3 onSquare;
out vec4 fragColor;

uniform float reach = 0.8;      // @range 0.1 3
uniform float intensity = 1.8;  // @range 0 8

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec4 albedo = texelFetch(gAlbedo, pixel, 0);
    vec4 normal = texelFetch(gNormal, pixel, 0);
    vec3 P = texelFetch(gPosition, pixel, 0).xyz;

    vec3 N = normal.xyz;
    vec3 L = unit(lampPosition - P);
    vec3 V = unit(cameraPosition - P);
    float d = distance(lampPosition, P);
    vec3 light = albedo.rgb * lambertTerm(N, L);
    light += albedo.a * 0.5 * blinnTerm(N, L, V, normal.w);
    light *= lampColor * power(1.0 - d / reach, 2.0);

    // The bulb itself, unless a surface is in front of it.
    float toLamp = distance(cameraPosition, lampPosition);
    if (albedo.a == 0.0 || toLamp <= distance(cameraPosition, P)) {
        float r = distance(onSquare, lampPosition);
        float bulb = 1.0 - smoothstep(0.012, 0.028, r);
        light += bulb * (lampColor + 0.2);
    }
    fragColor = vec4(light, intensity);
}
