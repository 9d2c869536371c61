#version 330 core
#include <lambent/scene.glsl>

in vec3 worldNormal;
out vec4 fragColor;

void main()
{
    Light sun = lights[0];
    vec3 N = normalize(worldNormal);

    // Your code goes here.
    vec3 sunlight = vec3(0.0);

    vec3 color = material.diffuse * ambient.color;
    fragColor = vec4(color + sunlight, 1.0);
}
