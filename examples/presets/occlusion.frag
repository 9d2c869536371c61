#version 330 core
// How open a point is to the sky, guessed from the depth
// buffer: neighbors that rise above its surface block it.
#include <lambent/math.glsl>
#include "view-position.glsl"

in vec2 texCoord;
out vec4 fragColor;

uniform float radius = 0.6;    // @range 0.05 1.5  In world units
uniform float strength = 4.0;  // @range 0 8

// Along the surface, to the neighbor that lies on it too.
vec3 slope(vec3 P, vec2 pixel)
{
    vec3 ahead = viewPosition(texCoord + pixel) - P;
    vec3 back = P - viewPosition(texCoord - pixel);
    return abs(ahead.z) < abs(back.z) ? ahead : back;
}

void main()
{
    vec3 P = viewPosition(texCoord);
    vec3 right = slope(P, vec2(1.0 / resolution.x, 0.0));
    vec3 up = slope(P, vec2(0.0, 1.0 / resolution.y));
    vec3 N = unit(cross(right, up));
    vec2 zoom = vec2(projectionMatrix[0].x, projectionMatrix[1].y);
    vec2 reach = 0.5 * radius * zoom / -P.z;

    // Each pixel of a 4 by 4 tile looks in other directions.
    ivec2 tile = ivec2(gl_FragCoord.xy) % 4;
    float shift = fract(0.618 * float(tile.x + 4 * tile.y));
    float blocked = 0.0;
    for (int i = 0; i < 12; ++i) {
        float angle = 2.4 * float(i) + 6.283 * shift;
        float far = (float(i) + shift + 0.5) / 12.0;
        vec2 offset = far * vec2(cos(angle), sin(angle));
        vec3 toOther = viewPosition(texCoord + reach * offset) - P;
        float rise = max(dot(N, unit(toOther)) - 0.15, 0.0);
        float gap = length(toOther) / (2.0 * radius + 1e-4);
        blocked += rise * (1.0 - smoothstep(0.0, 1.0, gap)) / 12.0;
    }
    fragColor = vec4(vec3(exp(-1.5 * strength * blocked)), 1.0);
}
