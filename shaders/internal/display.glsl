#include <lambent/color.glsl>

uniform float gain;
#ifndef SETTINGS_ARE_CONSTANT
uniform int toneMap;
uniform bool srgb;
uniform bool markClipped;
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
