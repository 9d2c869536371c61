// Shared by the image and the buffer.

// 0 in the middle, and 1 from bottom to top.
vec2 position(vec2 fragCoord)
{
    return (fragCoord - 0.5 * iResolution.xy) / iResolution.y;
}

// The heights to the left, to the right, below and above.
vec4 neighbors(sampler2D water, vec2 fragCoord)
{
    vec2 uv = fragCoord / iResolution.xy;
    vec3 pixel = vec3(1.0 / iResolution.xy, 0.0);
    return vec4(texture(water, uv - pixel.xz).r, texture(water, uv + pixel.xz).r,
                texture(water, uv - pixel.zy).r, texture(water, uv + pixel.zy).r);
}
