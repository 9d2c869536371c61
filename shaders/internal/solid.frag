#version 330 core

uniform vec4 solidColor;
out vec4 fragColor;

void main()
{
    fragColor = solidColor;
}
