#version 330 core
#include "display.glsl"

uniform sampler2DMS picture;
uniform int samples;
uniform int firstRow;
out vec4 fragColor;

void main()
{
    // Samples are brought into range first, or one very bright sample would fill its pixel and leave the edge jagged.
    vec3 sum = vec3(0.0);
    for (int i = 0; i < samples; ++i)
        sum += inRange(lightOf(texelFetch(picture, ivec2(gl_FragCoord.xy) - ivec2(0, firstRow), i)));
    fragColor = encoded(sum / float(samples));
}
