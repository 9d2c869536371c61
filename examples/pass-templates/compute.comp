#version 430 core
// Runs once for each pixel, in groups of 8 by 8. An image
// is the target of its name, and a `buffer` block is shared
// with every pass that has one of the same name.
layout(local_size_x = 8, local_size_y = 8) in;
layout(rgba16f) uniform image2D sceneColor;

uniform float levels = 6.0;  // @range 2 16

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec3 color = imageLoad(sceneColor, pixel).rgb;
    vec3 steps = round(sqrt(max(color, 0.0)) * levels) / levels;
    imageStore(sceneColor, pixel, vec4(steps * steps, 1.0));
}
