// The point that a pixel shows, worked out from its depth.
#include <lambent/scene.glsl>

uniform sampler2D sceneDepth;  // 0 at the near plane, 1 at the far one

// In view space. This undoes the projection.
vec3 viewPosition(vec2 uv)
{
    vec3 ndc = 2.0 * vec3(uv, texture(sceneDepth, uv).r) - 1.0;
    mat4 M = projectionMatrix;
    float away = M[3][2] / (ndc.z + M[2][2]);
    return away * vec3(ndc.x / M[0][0], ndc.y / M[1][1], -1.0);
}
