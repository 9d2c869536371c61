#version 330 core
// Each instance is one light, and a square that covers just
// the pixels that the light can reach.
#include <lambent/scene.glsl>

flat out vec3 lampPosition;
flat out vec3 lampColor;
out vec3 onSquare;

uniform float reach = 0.8;  // @range 0.1 3

void main()
{
    float n = float(gl_InstanceID);
    float angle = 2.4 * n + 0.25 * time * sin(n);
    float radius = sqrt(1.1 + 0.2 * n);
    float height = -0.8 + 1.3 * fract(0.7 * n) * exp(-n / 12.0);
    lampPosition = radius * vec3(cos(angle), 0.0, sin(angle));
    lampPosition.y = height;
    vec3 hue = 0.55 + 0.45 * cos(n * n + vec3(0.0, 1.2, 2.6));
    lampColor = hue * hue;

    const vec2 corners[6] = vec2[](
        vec2(-1, -1), vec2(1, -1), vec2(1, 1),
        vec2(-1, -1), vec2(1, 1), vec2(-1, 1));
    vec3 offset = vec3(1.3 * reach * corners[gl_VertexID], 0.0);
    onSquare = lampPosition + transpose(mat3(viewMatrix)) * offset;
    vec4 inView = viewMatrix * vec4(onSquare, 1.0);
    gl_Position = projectionMatrix * inView;
}
