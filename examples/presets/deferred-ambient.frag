#version 330 core
// The light that comes from everywhere, once for each pixel.
#include <lambent/scene.glsl>

uniform sampler2D gAlbedo, gNormal;
in vec2 texCoord;
out vec4 fragColor;

void main()
{
    float up = 0.5 + 0.5 * texture(gNormal, texCoord).y;
    vec3 light = mix(ambient.ground, ambient.sky, up);
    fragColor = texture(gAlbedo, texCoord) * vec4(light, 1.0);
}
