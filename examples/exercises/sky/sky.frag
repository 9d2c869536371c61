#version 330 core
#include <lambent/scene.glsl>

in vec3 worldNormal;
out vec4 fragColor;

void main()
{
    vec3 N = normalize(worldNormal);

    // Your code goes here.
    vec3 surroundings = ambient.color;

    fragColor = vec4(material.diffuse * surroundings, 1.0);
}
