// The layers of a physically based material, as glTF describes them. This is for fragment shaders only.
#include <lambent/environment.glsl>
#include <lambent/reflection.glsl>

// What the GGX lobe reflects of a light, with the cosine counted and without Fresnel. It is scaled like
// lambertTerm(), where white facing E shows E.
float ggxTerm(vec3 N, vec3 L, vec3 V, float roughness)
{
    float alpha = ggxAlpha(roughness);
    float NdotL = clamp(dot(N, L), 0.0, 1.0);
    float D = ggxDistribution(max(dot(N, unit(L + V)), 0.0), alpha);
    return PI * D * smithVisibility(NdotL, clamp(dot(N, V), 0.0, 1.0), alpha) * NdotL;
}

// Like glossyReflectance(), with the light that bounces between the microfacets more than once (Fdez-Aguera 2019).
// Without it, rough metal is too dark.
vec3 fullReflectance(vec3 f0, float NdotV, float roughness)
{
    // The paper, and Khronos's viewer after it, make smooth surfaces a little brighter at the rim than GGX does.
    vec3 atRim = max(f0, 1.0 - roughness);
    vec3 once = glossyReflectance(mix(f0, atRim, power(1.0 - NdotV, 5.0)), NdotV, roughness);
    float missed = 1.0 - glossyReflectance(vec3(1.0), NdotV, roughness).x;
    vec3 averageFresnel = f0 + (1.0 - f0) / 21.0;
    return once / (1.0 - averageFresnel * missed);
}

// Like glossyEnvironment(), with a sharper mirror image. A curved mirror squeezes the sky more one way than the
// other, and the mipmap that suits the one blurs the other.
vec3 crispEnvironment(vec3 R, float roughness)
{
    return lambentGlossy(R, roughness, lambentSky.intensity * texture(lambentSharpSky, lambentSky.rotation * R, -2.0).rgb);
}

// Fibers that stand up from the surface: Estevez and Kulla's 2017 distribution, with Neubelt and Pettineo's 2013
// visibility. It is scaled like ggxTerm().
float sheenTerm(vec3 N, vec3 L, vec3 V, float roughness)
{
    // Below 0.07 the sheen would be thinner than a pixel.
    float sharpness = 1.0 / pow(max(roughness, 0.07), 2.0);
    float NdotH = dot(N, unit(L + V));
    float NdotL = clamp(dot(N, L), 0.0, 1.0);
    float NdotV = clamp(dot(N, V), 1e-4, 1.0);
    float D = (2.0 + sharpness) * power(1.0 - NdotH * NdotH, 0.5 * sharpness) / (2.0 * PI);
    return PI * D * NdotL / (4.0 * (NdotL + NdotV - NdotL * NdotV));
}

// The share of even light that sheenTerm() reflects to the eye.
float sheenReflectance(float NdotV, float roughness)
{
    return textureLod(lambentReflectance, vec2(NdotV, roughness), 0.0).z;
}
