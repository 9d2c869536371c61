#version 330 core
// Covers the picture, for a sketch that reads one of its host's varyings.

uniform vec2 surfaceSize;
out vec2 surfacePosition;  // GLSL Sandbox's: 0 in the middle, and 1 from bottom to top
out vec2 v_texcoord;       // glslViewer's: 0 to 1

void main()
{
    gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
    surfacePosition = 0.5 * gl_Position.xy * surfaceSize;
    v_texcoord = 0.5 * gl_Position.xy + 0.5;
}
