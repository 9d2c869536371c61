// The material at one point of a model whose file has maps for it. Without such a map, it is the material's value.
#include <lambent/scene.glsl>

uniform sampler2D lambentRoughnessMap;
uniform sampler2D lambentMetallicMap;
uniform sampler2D lambentOcclusionMap;
uniform sampler2D lambentEmissiveMap;

// The material's roughness, times the model's map.
float roughnessAt(vec2 texCoord)
{
    return material.roughness * texture(lambentRoughnessMap, texCoord).r;
}

// How much of a metal the material is, times the model's map.
float metallicAt(vec2 texCoord)
{
    return material.metallic * texture(lambentMetallicMap, texCoord).r;
}

// The share of the ambient light that arrives: 1 in the open, and less in a crease.
float occlusionAt(vec2 texCoord)
{
    return texture(lambentOcclusionMap, texCoord).r;
}

// The light that the material gives off, times the model's map.
vec3 emissiveAt(vec2 texCoord)
{
    return material.emissive * texture(lambentEmissiveMap, texCoord).rgb;
}
