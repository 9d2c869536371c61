#version 330 core
#include <lambent/scene.glsl>

in vec3 worldNormal;
out vec4 fragColor;

void main()
{
    vec3 N = normalize(worldNormal);

    float upward = 0.5 + 0.5 * N.y;
    vec3 surroundings = mix(ambient.ground, ambient.sky, upward);

    fragColor = vec4(material.diffuse * surroundings, 1.0);
}
