#version 330 core
#include <lambent/scene.glsl>

in vec3 worldNormal;
out vec4 fragColor;

void main()
{
    Light sun = lights[0];
    vec3 N = normalize(worldNormal);

    float facing = max(dot(N, -sun.direction), 0.0);
    vec3 sunlight = material.diffuse * sun.color
                    * sun.intensity * facing;

    vec3 color = material.diffuse * ambient.color;
    fragColor = vec4(color + sunlight, 1.0);
}
