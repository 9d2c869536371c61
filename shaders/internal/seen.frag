#version 330 core
// Shows what an instrumented vertex shader has seen.

in vec4 lambentResult;
out vec4 fragColor;

void main()
{
    fragColor = lambentResult;
}
