#version 330 core
#include "display.glsl"

uniform sampler2D picture;
uniform sampler2D verdicts;
uniform int firstRow;
out vec4 fragColor;

void main()
{
    ivec2 pixel = ivec2(gl_FragCoord.xy) - ivec2(0, firstRow);
#ifdef GUARDED
    // A pixel whose loops were cut short is left out, so that counting the pixels tells of it.
    if (texelFetch(verdicts, pixel, 0).r > 0.0)
        discard;
#endif
    fragColor = encoded(inRange(texelFetch(picture, pixel, 0).rgb));
}
