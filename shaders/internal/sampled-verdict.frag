#version 330 core
#include "verdict.glsl"

uniform sampler2DMS verdicts;
uniform int samples;

void main()
{
    float worst = 0.0;
    for (int i = 0; i < samples; ++i)
        worst = max(worst, texelFetch(verdicts, ivec2(gl_FragCoord.xy), i).r);
    report(worst);
}
