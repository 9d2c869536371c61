#version 330 core
#include <lambent/lights.glsl>

in vec3 worldPosition;
in vec3 worldNormal;
out vec4 fragColor;

void main()
{
    vec3 N = normalize(worldNormal);
    vec3 L = toLight(lights[0], worldPosition);

    // Your code goes here.
    float gray = 0.5;

    fragColor = vec4(vec3(gray), 1.0);
}
