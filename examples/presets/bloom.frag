#version 330 core
// Bloom, step 4: the blurred light is added to the picture.
// Blend is "add", so alpha says how much of it.
uniform sampler2D glow;
in vec2 texCoord;
out vec4 fragColor;

uniform float strength = 1.0;  // @range 0 3

void main()
{
    fragColor = vec4(texture(glow, texCoord).rgb, strength);
}
