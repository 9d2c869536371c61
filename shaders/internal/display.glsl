#include <lambent/color.glsl>

uniform float gain;
#ifndef SETTINGS_ARE_CONSTANT
uniform int toneMap;
uniform bool srgb;
uniform bool markClipped;
#endif

// Only the scenes that use these two pay for compiling them.
#if !defined(TONE_MAP) || TONE_MAP > 2
#define HAS_VIEWER_TONE_MAPS

// Khronos PBR Neutral. Up to 0.76 it only takes off the 4% that every surface reflects, so base colors show as they
// are. Brighter light is compressed, and fades to white.
vec3 pbrNeutral(vec3 light)
{
    float least = min(min(light.r, light.g), min(light.b, 0.08));
    light -= least - least * least / 0.16;
    float peak = max(max(light.r, light.g), max(light.b, 0.76));
    float compressed = 1.0 - 0.24 * 0.24 / (peak - 0.52);
    return mix(vec3(compressed), light * compressed / peak, 1.0 / (0.15 * (peak - compressed) + 1.0));
}

// Sobotka's AgX, with Blender's primaries and Wrensch's polynomial for its curve. The curve works on stops, from 10
// below middle gray to 6.5 above, and in primaries that are moved toward white, so that bright colors turn pale.
vec3 agx(vec3 light)
{
    const mat3 toRec2020 = mat3(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.088, 0.0433, 0.0113, 0.8956);
    const mat3 fromRec2020 = mat3(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187);
    const mat3 inset = mat3(0.85663, 0.13732, 0.1119, 0.09512, 0.76124, 0.0768, 0.04825, 0.10144, 0.8113);
    const mat3 outset = mat3(1.1271, -0.14133, -0.14133, -0.11061, 1.15782, -0.11061, -0.01649, -0.01649, 1.25194);
    vec3 x = clamp((log2(max(inset * (toRec2020 * light), 1e-10) / 0.18) + 10.0) / 16.5, 0.0, 1.0);
    vec3 curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return clamp(fromRec2020 * pow(max(outset * curve, 1e-10), vec3(2.2)), 0.0, 1.0);
}
#endif

// From the shader's output to linear light between 0 and 1.
vec3 inRange(vec3 light)
{
    // 65504 is the largest half float; anything above it was stored as infinity.
    light = gain * clamp(mix(light, vec3(0.0), isnan(light)), 0.0, 65504.0);
    if (toneMap == 1)
        light = reinhardToneMap(light);
    else if (toneMap == 2)
        light = acesToneMap(light);
#ifdef HAS_VIEWER_TONE_MAPS
    else if (toneMap == 3)
        light = pbrNeutral(light);
    else if (toneMap == 4)
        light = agx(light);
#endif
    bool stripe = mod(gl_FragCoord.x + gl_FragCoord.y, 9.0) < 2.0;
    if (markClipped && stripe && any(greaterThan(light, vec3(1.0))))
        return vec3(0.9, 0.0, 0.5);
    return min(light, 1.0);
}

// Opaque, or the window would be see-through on Wayland.
vec4 encoded(vec3 light)
{
    return vec4(srgb ? encodeSrgb(light) : light, 1.0);
}
