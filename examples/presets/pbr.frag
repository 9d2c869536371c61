#version 330 core
// A surface as countless tiny mirrors. What they reflect
// is not there to be scattered, so no energy is gained.
#include <lambent/environment.glsl>
#include <lambent/reflection.glsl>
#include <lambent/lights.glsl>
#include <lambent/maps.glsl>
#include <lambent/shadows.glsl>
#include <lambent/surface.glsl>

in vec4 worldTangent;
in vec3 worldPosition;
in vec3 worldNormal;
in vec2 texCoord;
in vec4 vertexColor;
out vec4 fragColor;

void main()
{
    vec3 P = worldPosition;
    vec3 smoothNormal = unit(worldNormal);
    vec3 N = normalAt(smoothNormal, worldTangent, texCoord);
    vec3 V = unit(cameraPosition - P);
    float NdotV = clamp(dot(N, V), 0.0, 1.0);
    float roughness = min(roughnessAt(texCoord), 1.0);
    float metallic = metallicAt(texCoord);
    float alpha = ggxAlpha(roughness);  // roughness squared
    float a2 = alpha * alpha;

    // A metal tints its reflection and scatters nothing.
    // Anything else reflects about 4%, without a tint.
    vec3 base = material.diffuse * paint(texCoord, vertexColor);
    vec3 f0 = mix(vec3(0.04), base, metallic);
    vec3 reflected = glossyReflectance(f0, NdotV, roughness);
    vec3 scattered = base * (1.0 - metallic);
    scattered *= 1.0 - reflected;

    vec3 color = scattered * diffuseEnvironment(N);
    color += reflected * glossyEnvironment(reflect(-V, N), roughness);
    color = color * occlusionAt(texCoord) + emissiveAt(texCoord);

    for (int i = 0; i < lightCount; ++i) {
        vec3 L = toLight(lights[i], P);
        vec3 H = unit(L + V);
        float NdotL = clamp(dot(N, L), 0.0, 1.0);

        // D: how many of the mirrors face along H.
        float NdotH = min(dot(N, H), 1.0);
        float spread = NdotH * NdotH * (a2 - 1.0) + 1.0;
        float D = a2 / (PI * spread * spread);

        // How many of those are lit and seen: the usual
        // G, already divided by 4 N.L N.V.
        float visible = smithVisibility(NdotL, NdotV, alpha);

        // F: how much each one reflects.
        vec3 F = f0 + (1.0 - f0) * power(1.0 - dot(V, H), 5.0);

        // PI keeps a light as bright as in the other
        // presets, where white facing E shows E.
        vec3 E = arrivingLight(lights[i], P);
        E *= shadow(i, P, smoothNormal);

        // No bump can face a light behind the surface.
        E *= smoothstep(-0.1, 0.0, dot(smoothNormal, L));
        color += E * NdotL * (scattered + PI * D * visible * F);
    }
    fragColor = vec4(color, opacityAt(texCoord));
}
