#version 330 core

uniform sampler2D source;
in vec2 screen;
out vec4 fragColor;

void main()
{
    ivec2 size = textureSize(source, 0);
    fragColor = texelFetch(source, min(ivec2((0.5 * screen + 0.5) * vec2(size)), size - 1), 0);
}
