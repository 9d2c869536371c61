#version 330 core
#include "verdict.glsl"

uniform sampler2D verdicts;

void main()
{
    report(texelFetch(verdicts, ivec2(gl_FragCoord.xy), 0).r);
}
