#version 330 core
// Bloom, steps 2 and 3: a Gaussian blur is one across and
// then one down. A pass reads its target as it was before.
#include <lambent/scene.glsl>

uniform sampler2D glow;
in vec2 texCoord;
out vec4 fragColor;

uniform bool down = false;
uniform float radius = 0.12;  // @range 0 0.2  A share of the height

void main()
{
    vec2 across = vec2(resolution.y / resolution.x, 0.0);
    vec2 reach = radius * (down ? vec2(0.0, 1.0) : across);
    vec4 sum = vec4(0.0);
    for (int i = -12; i <= 12; ++i) {
        float x = float(i) / 12.0;
        vec3 light = texture(glow, texCoord + x * reach).rgb;
        sum += exp(-6.0 * x * x) * vec4(light, 1.0);
    }
    fragColor = sum / sum.a;
}
