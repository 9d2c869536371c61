// Light from the surroundings, by direction in world space.

struct LambentSky {
    mat3 rotation;  // world space to the maps' own
    float intensity;
};
uniform LambentSky lambentSky;
uniform samplerCube lambentSharpSky;
uniform samplerCube lambentDiffuseSky;
uniform samplerCube lambentGlossySky;  // five levels, for a roughness of 0.2, 0.4 ... 1
uniform sampler2D lambentReflectance;

// What a mirror would show.
vec3 environmentLight(vec3 direction)
{
    return lambentSky.intensity * texture(lambentSharpSky, lambentSky.rotation * direction).rgb;
}

// The average over the half of it that N faces, weighted by the cosine: what a white matte surface shows.
vec3 diffuseEnvironment(vec3 N)
{
    return lambentSky.intensity * textureLod(lambentDiffuseSky, lambentSky.rotation * N, 0.0).rgb;
}

vec3 lambentGlossy(vec3 R, float roughness, vec3 mirrored)
{
    float level = 5.0 * roughness - 1.0;
    vec3 blurred = textureLod(lambentGlossySky, lambentSky.rotation * R, max(level, 0.0)).rgb;
    // Below the first level, fade to the mirror image as the lobe's width, roughness squared, goes to zero.
    float width = min(25.0 * roughness * roughness, 1.0);
    return mix(mirrored, lambentSky.intensity * blurred, width);
}

// Blurred around R by the GGX lobe: the first factor of the split sum (Karis 2013).
vec3 glossyEnvironment(vec3 R, float roughness)
{
    return lambentGlossy(R, roughness, environmentLight(R));
}

// The share of even light that the GGX lobe reflects to the eye: the second factor.
vec3 glossyReflectance(vec3 f0, float NdotV, float roughness)
{
    vec2 scaleAndBias = textureLod(lambentReflectance, vec2(NdotV, roughness), 0.0).xy;
    return f0 * scaleAndBias.x + scaleAndBias.y;
}
