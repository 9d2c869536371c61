#version 330 core
#include "display.glsl"

uniform sampler2DMS picture;
uniform int samples;
out vec4 fragColor;

void main()
{
    // Samples are brought into range first, or one very bright sample would fill its pixel and leave the edge jagged.
    vec3 sum = vec3(0.0);
    for (int i = 0; i < samples; ++i)
        sum += inRange(lightOf(texelFetch(picture, ivec2(gl_FragCoord.xy), i)));
    fragColor = encoded(sum / float(samples));
}
