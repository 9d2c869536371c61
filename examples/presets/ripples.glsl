// Lights the water that Buffer A keeps moving.
// The slope of its height gives the normal.

uniform float steepness = 0.006;  // @range 0 0.03

void mainImage(out vec4 fragColor, in vec2 fragCoord)
{
    vec4 h = neighbors(iChannel0, fragCoord);
    vec2 slope = 0.5 * vec2(h.y - h.x, h.w - h.z) * iResolution.y;
    vec3 N = normalize(vec3(-steepness * slope, 1.0));
    vec3 L = normalize(vec3(-0.4, 0.5, 0.75));
    vec3 H = normalize(L + vec3(0.0, 0.0, 1.0));

    // The tiles on the bottom, seen through the tilted surface.
    vec2 tile = abs(fract(8.0 * (position(fragCoord) + 0.05 * N.xy)) - 0.5);
    float grout = smoothstep(0.45, 0.49, max(tile.x, tile.y));
    vec3 bottom = mix(vec3(0.02, 0.25, 0.4), vec3(0.01, 0.12, 0.22), grout);

    float glint = pow(max(dot(N, H), 0.0), 90.0);
    fragColor = vec4(bottom * pow(max(dot(N, L), 0.0), 2.0) * 1.6 + 0.8 * glint, 1.0);
}
