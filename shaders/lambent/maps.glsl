// The material at one point: each value, times its map if the material has one.
#include <lambent/scene.glsl>
#include <lambent/surface.glsl>

struct LambentPbr {
    float ior;
    float specularWeight;
    vec3 specularTint;
    float clearcoat;
    float clearcoatRoughness;
    vec3 sheen;
    float sheenRoughness;
    float transmission;
    bool unlit;
    float opacity;
};
uniform LambentPbr lambentPbr;

const int lambentNormal = 1;
const int lambentRoughness = 2;
const int lambentMetallic = 3;
const int lambentOcclusion = 4;
const int lambentEmissive = 5;
const int lambentOpacity = 6;
const int lambentSpecular = 7;
const int lambentSpecularWeight = 8;
const int lambentClearcoat = 9;
const int lambentClearcoatRoughness = 10;
const int lambentClearcoatNormal = 11;
const int lambentSheen = 12;
const int lambentSheenRoughness = 13;
const int lambentTransmission = 14;
const int lambentPlacesMaps = 15;
const int lambentHasClearcoat = 16;
const int lambentHasSheen = 17;
const int lambentHasTransmission = 18;
const int lambentHasUnlit = 19;

// Lambent puts a bit here for each of the above that the scene has, so the driver drops the code for the others.
const int lambentFeatures = 0;

bool lambentHas(int feature)
{
    return (lambentFeatures >> feature & 1) != 0;
}

uniform sampler2D lambentRoughnessMap;
uniform sampler2D lambentMetallicMap;
uniform sampler2D lambentOcclusionMap;
uniform sampler2D lambentEmissiveMap;
uniform sampler2D lambentOpacityMap;
uniform sampler2D lambentSpecularMap;
uniform sampler2D lambentSpecularWeightMap;
uniform sampler2D lambentClearcoatMap;
uniform sampler2D lambentClearcoatRoughnessMap;
uniform sampler2D lambentClearcoatNormalMap;
uniform sampler2D lambentSheenMap;
uniform sampler2D lambentSheenRoughnessMap;
uniform sampler2D lambentTransmissionMap;
uniform vec4 lambentChannels[15];    // picks the channel that holds a map of one number
uniform mat3 lambentPlacements[15];  // its last element is 0 for a map on the mesh's second coordinates
vec2 lambentSecondCoord = vec2(0.0);
uniform int lambentTransmissionDraw;

vec2 lambentPlaced(int map, vec2 texCoord)
{
    if (!lambentHas(lambentPlacesMaps))
        return texCoord;
    return (lambentPlacements[map] * vec3(mix(lambentSecondCoord, texCoord, lambentPlacements[map][2].z), 1.0)).xy;
}

vec3 lambentColor(int map, sampler2D picture, vec2 texCoord)
{
    return lambentHas(map) ? texture(picture, lambentPlaced(map, texCoord)).rgb : vec3(1.0);
}

float lambentNumber(int map, sampler2D picture, vec2 texCoord)
{
    return lambentHas(map) ? dot(texture(picture, lambentPlaced(map, texCoord)), lambentChannels[map]) : 1.0;
}

// Like mappedNormal(), and also right for a normal map that has coordinates of its own.
vec3 normalAt(vec3 N, vec4 tangent, vec2 texCoord)
{
    return mappedNormal(N, tangent, lambentPlaced(lambentNormal, texCoord));
}

// How widely reflections spread, from 0 to 1.
float roughnessAt(vec2 texCoord)
{
    return material.roughness * lambentNumber(lambentRoughness, lambentRoughnessMap, texCoord);
}

// 0 for plastic, wood or stone; 1 for metal.
float metallicAt(vec2 texCoord)
{
    return material.metallic * lambentNumber(lambentMetallic, lambentMetallicMap, texCoord);
}

// The share of the ambient light that arrives: 1 in the open, and less in a crease.
float occlusionAt(vec2 texCoord)
{
    return lambentNumber(lambentOcclusion, lambentOcclusionMap, texCoord);
}

// The light that the material gives off.
vec3 emissiveAt(vec2 texCoord)
{
    return material.emissive * lambentColor(lambentEmissive, lambentEmissiveMap, texCoord);
}

// From 0 to 1. Lambent cuts out and blends by this without your help.
float opacityAt(vec2 texCoord)
{
    return lambentPbr.opacity * lambentNumber(lambentOpacity, lambentOpacityMap, texCoord);
}

// The color of a Phong highlight.
vec3 specularAt(vec2 texCoord)
{
    return material.specular * lambentColor(lambentSpecular, lambentSpecularMap, texCoord);
}

// The index of refraction.
float materialIor()
{
    return lambentPbr.ior;
}

// What a nonmetal reflects head on, from its index of refraction and its tint. It is 0.04 unless those are set.
vec3 dielectricF0At(vec2 texCoord)
{
    float contrast = (lambentPbr.ior - 1.0) / (lambentPbr.ior + 1.0);
    vec3 tint = lambentPbr.specularTint * lambentColor(lambentSpecular, lambentSpecularMap, texCoord);
    return min(contrast * contrast * tint, 1.0);
}

// The share of its usual reflection that a nonmetal keeps, at every angle.
float specularWeightAt(vec2 texCoord)
{
    return lambentPbr.specularWeight * lambentNumber(lambentSpecularWeight, lambentSpecularWeightMap, texCoord);
}

// How much clear varnish covers the point, from 0 to 1.
float clearcoatAt(vec2 texCoord)
{
    float mapped = lambentNumber(lambentClearcoat, lambentClearcoatMap, texCoord);
    return lambentHas(lambentHasClearcoat) ? lambentPbr.clearcoat * mapped : 0.0;
}

// The varnish has a roughness of its own.
float clearcoatRoughnessAt(vec2 texCoord)
{
    return lambentPbr.clearcoatRoughness
         * lambentNumber(lambentClearcoatRoughness, lambentClearcoatRoughnessMap, texCoord);
}

// The varnish's normal. It is the smooth normal N unless the varnish has a normal map of its own.
vec3 clearcoatNormalAt(vec3 N, vec4 tangent, vec2 texCoord)
{
    vec3 bent = 2.0 * lambentColor(lambentClearcoatNormal, lambentClearcoatNormalMap, texCoord) - 1.0;
    return lambentHas(lambentClearcoatNormal) ? unit(tangentFrame(N, tangent) * bent) : N;
}

// The color of fine fibers, as on velvet. It is black without any.
vec3 sheenAt(vec2 texCoord)
{
    vec3 mapped = lambentColor(lambentSheen, lambentSheenMap, texCoord);
    return lambentHas(lambentHasSheen) ? lambentPbr.sheen * mapped : vec3(0.0);
}

// How far the sheen spreads from the rim, from 0 to 1.
float sheenRoughnessAt(vec2 texCoord)
{
    return lambentPbr.sheenRoughness * lambentNumber(lambentSheenRoughness, lambentSheenRoughnessMap, texCoord);
}

// The share of the unreflected light that passes through, and is not scattered back.
float transmissionAt(vec2 texCoord)
{
    float mapped = lambentNumber(lambentTransmission, lambentTransmissionMap, texCoord);
    return lambentHas(lambentHasTransmission) ? lambentPbr.transmission * mapped : 0.0;
}

// Whether the material is to show its diffuse color as it is.
bool isUnlit()
{
    return lambentHas(lambentHasUnlit) && lambentPbr.unlit;
}

// The shader's result for color + through * what lies behind. Lambent draws such a part twice: once to tint the
// picture, and once to add to it. Where it cannot, as into a G-buffer, `behind` stands in for the picture.
vec3 overBackground(vec3 color, vec3 through, vec3 behind)
{
    if (!lambentHas(lambentHasTransmission))
        return color;
    return lambentTransmissionDraw == 1 ? through : lambentTransmissionDraw == 2 ? color : color + through * behind;
}
