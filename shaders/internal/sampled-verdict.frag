#version 330 core
#include "verdict.glsl"

uniform sampler2DMS picture;
uniform int samples;

void main()
{
    vec4 worst = vec4(0.0);
    for (int i = 0; i < samples; ++i) {
        vec4 color = texelFetch(picture, ivec2(gl_FragCoord.xy), i);
        worst = isCutShort(color) ? color : worst;
    }
    report(worst);
}
