#version 430 core
// Runs once a frame for each particle. The buffer is kept,
// so each frame goes on from where the last one ended.
#include "particle.glsl"

layout(local_size_x = 64) in;

uniform float gravity = 1.0;  // @range 0 3
uniform float drag = 0.0;     // @range 0 1

const float dt = 1.0 / 60.0;

void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= particles.length())
        return;
    Particle p = particles[i];

    // A buffer begins as zeros: put it on a circular orbit.
    if (length(p.position) < 0.1) {
        vec3 dice = fract(float(i) * vec3(0.7548777, 0.5698403,
                                          0.4142136));
        float r = 0.8 + 1.7 * dice.x * dice.x;
        float arm = 3.1416 * float(i % 2u) - 2.6 * r;
        float angle = arm + 6.0 * pow(dice.y, 3.0);
        p.position = r * vec3(cos(angle), 0.0, sin(angle));
        p.position.y = 0.1 * (dice.z - 0.5);
        p.velocity = vec3(-sin(angle), 0.0, cos(angle)) / sqrt(r);
    }

    float r = length(p.position);
    vec3 pull = -gravity * p.position / (r * r * r);
    p.velocity += (pull - drag * p.velocity) * dt;
    p.position += p.velocity * dt;
    particles[i] = p;
}
