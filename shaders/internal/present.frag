#version 330 core
#include "display.glsl"

uniform sampler2D picture;
out vec4 fragColor;

void main()
{
    fragColor = encoded(inRange(lightOf(texelFetch(picture, ivec2(gl_FragCoord.xy), 0))));
}
