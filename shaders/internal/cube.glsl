// For the shaders that fill one face of a cube map.

uniform int face;
in vec2 screen;
out vec4 fragColor;

// Through the point p, from -1 to 1, of a face, as OpenGL lays them out. Not of unit length.
vec3 cubeDirection(int index, vec2 p)
{
    float side = index % 2 == 0 ? 1.0 : -1.0;
    if (index < 2)
        return vec3(side, -p.y, -side * p.x);
    return index < 4 ? vec3(p.x, side, side * p.y) : vec3(side * p.x, -p.y, side);
}

vec3 texelDirection()
{
    return normalize(cubeDirection(face, screen));
}

// A picture whose sun is beyond half floats gets a cube of full ones. Sums of its texels must stay finite.
void store(vec3 light)
{
    fragColor = vec4(clamp(light, 0.0, 1e30), 1.0);
}
