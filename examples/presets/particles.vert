#version 430 core
// One point for each particle. There is no mesh: the
// vertex's number tells which particle it is.
#include <lambent/scene.glsl>
#include "particle.glsl"

out float speed;

void main()
{
    Particle p = particles[gl_VertexID];
    speed = length(p.velocity);
    vec4 inView = viewMatrix * vec4(p.position, 1.0);
    gl_Position = projectionMatrix * inView;
    gl_PointSize = max(resolution.y / 160.0, 1.0);
}
