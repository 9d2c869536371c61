#version 330 core
// Stands in for the vertex shader of a screen pass: a square over the whole target.

layout(location = 0) in vec3 position;
layout(location = 2) in vec2 uv;
out vec2 texCoord;  // 0 to 1, from the bottom left

void main()
{
    texCoord = uv;
    gl_Position = vec4(position, 1.0);
}
