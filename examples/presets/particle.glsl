// The storage buffer that the passes share, by its name.
struct Particle {
    vec3 position;
    vec3 velocity;
};

layout(std430) buffer Particles {
    Particle particles[];
};
