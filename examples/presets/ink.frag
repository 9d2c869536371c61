#version 330 core
// The outline has one color. Its shape is in hull.vert.
out vec4 fragColor;

uniform vec3 ink = vec3(0.004, 0.003, 0.012);  // @color

void main()
{
    fragColor = vec4(ink, 1.0);
}
