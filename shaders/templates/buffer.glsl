// Runs before the image, once a frame, and keeps four floats for each pixel.
// The Shader panel says which channels read it. Its own iChannel0 starts as its last frame.

void mainImage(out vec4 fragColor, in vec2 fragCoord)
{
    vec4 before = texelFetch(iChannel0, ivec2(fragCoord), 0);
    vec2 brush = iResolution.xy * (0.5 + 0.3 * vec2(cos(iTime), sin(1.3 * iTime)));
    float paint = 1.0 - smoothstep(8.0, 12.0, distance(fragCoord, brush));
    fragColor = max(0.99 * before, vec4(paint));
}
