#version 330 core
// An outline is the model once more, a little fatter.
// Its front faces are culled, so it shows only around.
#include <lambent/scene.glsl>

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

uniform float width = 0.8;  // @range 0 3  In percent of the height

void main()
{
    vec4 P = viewMatrix * modelMatrix * vec4(position, 1.0);
    vec3 N = mat3(viewMatrix) * normalMatrix * normal;

    // The picture is this high at that depth, so the
    // line is as thick near the eye as far from it.
    float height = -2.0 * P.z / projectionMatrix[1][1];
    P.xyz += N / max(length(N), 1e-9) * height * width / 100.0;
    gl_Position = projectionMatrix * P;
}
