#version 330 core
// Runs once for each pixel of the picture so far.
uniform sampler2D sceneColor;  // sceneDepth has its depth
in vec2 texCoord;              // 0 to 1
out vec4 fragColor;

uniform float vignette = 0.8;  // @range 0 1

void main()
{
    vec3 color = texture(sceneColor, texCoord).rgb;
    float away = distance(texCoord, vec2(0.5));
    color *= 1.0 - vignette * smoothstep(0.2, 0.7, away);
    fragColor = vec4(color, 1.0);
}
