#version 330 core
// Covers the picture, and gives GLSL Sandbox's surfacePosition: 0 in the middle, and 1 from bottom to top.

uniform vec2 surfaceSize;
out vec2 surfacePosition;

void main()
{
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
    surfacePosition = 0.5 * gl_Position.xy * surfaceSize;
}
