#version 330 core
#include "ggx-samples.glsl"
#include <lambent/layers.glsl>

in vec2 screen;
out vec4 fragColor;

// Integrates the GGX lobe for N.V along x and roughness along y, as a scale and a bias on f0. The third
// number is the sheen's.
void main()
{
    const int count = 256;
    float NdotV = 0.5 + 0.5 * screen.x;
    float alpha = ggxAlpha(0.5 + 0.5 * screen.y);
    vec3 V = vec3(sqrt(1.0 - NdotV * NdotV), 0.0, NdotV);
    vec2 sum = vec2(0.0);
    float sheen = 0.0;
    for (int i = 0; i < count; ++i) {
        vec3 H = ggxHalfVector(i, count, alpha);
        float NdotL = max(reflect(-V, H).z, 0.0);
        float VdotH = max(dot(V, H), 0.0);
        float grazing = power(1.0 - VdotH, 5.0);
        sum += vec2(1.0 - grazing, grazing) * 4.0 * smithVisibility(NdotL, NdotV, alpha) * NdotL * VdotH / H.z;
        // At a roughness of 1, these directions are spread by the cosine.
        vec3 L = ggxHalfVector(i, count, 1.0);
        sheen += sheenTerm(vec3(0.0, 0.0, 1.0), L, V, 0.5 + 0.5 * screen.y) / max(L.z, 1e-4);
    }
    // The true sum is at most 1; the error of sampling must not make light.
    fragColor = vec4(sum / max(float(count), sum.x + sum.y), min(sheen / float(count), 1.0), 1.0);
}
