#version 330 core
#include "display.glsl"

uniform sampler2DMS picture;
uniform sampler2DMS verdicts;
uniform int samples;
uniform int firstRow;
out vec4 fragColor;

void main()
{
    // Samples are brought into range first, or one very bright sample would fill its pixel and leave the edge jagged.
    vec3 sum = vec3(0.0);
    ivec2 pixel = ivec2(gl_FragCoord.xy) - ivec2(0, firstRow);
    for (int i = 0; i < samples; ++i) {
#ifdef GUARDED
        // A pixel whose loops were cut short is left out, so that counting the pixels tells of it.
        if (texelFetch(verdicts, pixel, i).r > 0.0)
            discard;
#endif
        sum += inRange(texelFetch(picture, pixel, i).rgb);
    }
    fragColor = encoded(sum / float(samples));
}
