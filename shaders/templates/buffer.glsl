// Runs before the image, once a frame, and keeps
// four floats for each pixel. Its iChannel0 is its
// own last frame; the Shader panel sets the channels.

void mainImage(out vec4 fragColor, in vec2 fragCoord)
{
    vec4 before = texelFetch(iChannel0, ivec2(fragCoord), 0);
    vec2 path = vec2(cos(iTime), sin(1.3 * iTime));
    vec2 brush = iResolution.xy * (0.5 + 0.3 * path);
    float d = distance(fragCoord, brush);
    float paint = 1.0 - smoothstep(8.0, 12.0, d);
    fragColor = max(0.99 * before, vec4(paint));
}
