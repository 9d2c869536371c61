#version 330 core
#include "verdict.glsl"

uniform sampler2D picture;

void main()
{
    report(texelFetch(picture, ivec2(gl_FragCoord.xy), 0));
}
