#version 330 core
// A whole glTF material. From the bottom up: a metal or
// a nonmetal, the sheen of cloth, and a clear varnish.
#include <lambent/layers.glsl>
#include <lambent/lights.glsl>
#include <lambent/maps.glsl>
#include <lambent/shadows.glsl>

in vec3 worldPosition;
in vec3 worldNormal;
in vec4 worldTangent;
in vec2 texCoord;
in vec4 vertexColor;
out vec4 fragColor;

float strongest(vec3 c) { return max(c.r, max(c.g, c.b)); }

void main()
{
    // The back of a sheet is lit as its front would be.
    vec2 uv = texCoord;
    vec3 P = worldPosition;
    vec3 V = unit(cameraPosition - P);
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 front = unit(worldNormal);
    vec3 N = side * normalAt(front, worldTangent, uv);
    vec3 coatN = clearcoatNormalAt(front, worldTangent, uv);
    coatN *= side;
    float NdotV = clamp(dot(N, V), 0.0, 1.0);

    vec3 base = material.diffuse * paint(uv, vertexColor);
    float metallic = metallicAt(uv);
    float roughness = min(roughnessAt(uv), 1.0);
    vec3 f0 = dielectricF0At(uv);
    float weight = specularWeightAt(uv);
    vec3 sheen = sheenAt(uv);
    float sheenRoughness = sheenRoughnessAt(uv);
    float coatRoughness = clearcoatRoughnessAt(uv);

    // What a nonmetal does not reflect enters it, and
    // is scattered back or passes through.
    vec3 gloss = weight * fullReflectance(f0, NdotV, roughness);
    vec3 metal = fullReflectance(base, NdotV, roughness);
    vec3 reflected = mix(gloss, metal, metallic);
    vec3 entering = base * (1.0 - metallic);
    entering *= 1.0 - strongest(gloss);
    vec3 through = entering * transmissionAt(uv);
    vec3 scattered = entering - through;

    // Each upper layer takes its share first.
    float coat = schlickFresnel(vec3(0.04), dot(coatN, V)).x;
    coat *= clearcoatAt(uv);
    vec3 fibers = sheen * sheenReflectance(NdotV, sheenRoughness);
    float under = (1.0 - coat) * (1.0 - strongest(fibers));

    vec3 around = diffuseEnvironment(N);
    vec3 R = reflect(-V, N);
    vec3 coatR = reflect(-V, coatN);
    vec3 color = scattered * around;
    color += reflected * crispEnvironment(R, roughness);
    color = under * color + (1.0 - coat) * fibers * around;
    if (coat > 0.0)
        color += coat * crispEnvironment(coatR, coatRoughness);
    color *= occlusionAt(uv);

    for (int i = 0; i < lightCount; ++i) {
        vec3 L = toLight(lights[i], P);
        float VdotH = dot(V, unit(L + V));
        vec3 F = mix(weight * schlickFresnel(f0, VdotH),
                     schlickFresnel(base, VdotH), metallic);
        vec3 lit = scattered * lambertTerm(N, L);
        lit = under * (lit + F * ggxTerm(N, L, V, roughness));
        if (strongest(sheen) > 0.0)
            lit += (1.0 - coat) * sheen
                 * sheenTerm(N, L, V, sheenRoughness);
        if (coat > 0.0)
            lit += coat * ggxTerm(coatN, L, V, coatRoughness);
        vec3 E = arrivingLight(lights[i], P);
        color += lit * E * shadow(i, P, side * front);
    }
    color += (1.0 - coat) * emissiveAt(uv);

    // Frosted glass shows the blurred surroundings in
    // place of what is right behind it.
    float bending = clamp(2.0 * materialIor() - 2.0, 0.0, 1.0);
    float frost = roughness * bending;
    vec3 behind = glossyEnvironment(-V, frost);
    float blur = smoothstep(0.1, 0.6, frost);
    through *= under;
    if (transmissionAt(uv) > 0.0)
        color += blur * through * behind;
    color = isUnlit() ? base : color;
    color = overBackground(color, (1.0 - blur) * through, behind);
    fragColor = vec4(color, opacityAt(uv));
}
