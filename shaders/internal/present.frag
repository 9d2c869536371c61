#version 330 core
#include "display.glsl"

uniform sampler2D picture;
uniform int firstRow;
out vec4 fragColor;

void main()
{
    fragColor = encoded(inRange(lightOf(texelFetch(picture, ivec2(gl_FragCoord.xy) - ivec2(0, firstRow), 0))));
}
