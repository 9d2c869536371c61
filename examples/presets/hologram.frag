#version 330 core
// A hologram only adds light, so it hides nothing and
// needs no order. Blend is "add", under Render state.
#include <lambent/math.glsl>
#include <lambent/scene.glsl>

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

uniform vec3 tint = vec3(0.1, 0.65, 1.0);  // @color
uniform float brightness = 1.2;  // @range 0 4
uniform float lines = 22.0;      // @range 0 80  Per unit of height

void main()
{
    vec3 N = unit(worldNormal);
    vec3 V = unit(cameraPosition - worldPosition);
    float y = worldPosition.y;

    float rim = power(1.0 - abs(dot(N, V)), 2.5);
    float scan = 0.6 + 0.4 * sin(6.283 * (lines * y - time));
    float sweep = power(fract(0.4 * y - 0.3 * time + 0.85), 14.0);

    float glow = (0.07 + rim + 0.4 * sweep) * scan;
    glow *= gl_FrontFacing ? 1.0 : 0.3;
    fragColor = vec4(tint * glow, brightness);
}
