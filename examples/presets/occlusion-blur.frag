#version 330 core
// Averages each 4 by 4 tile, which removes the pattern.
// Blend is "multiply", so the result darkens the picture.
uniform sampler2D openness;
in vec2 texCoord;
out vec4 fragColor;

void main()
{
    vec2 texel = 1.0 / vec2(textureSize(openness, 0));
    fragColor = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 corner = vec2(i % 2, i / 2) * 2.0 - 1.5;
        fragColor += texture(openness, texCoord + corner * texel) / 4.0;
    }
}
