#version 330 core
// Bloom, step 1: keep only the light above a threshold,
// in a target a quarter as wide as the picture.
uniform sampler2D sceneColor;
in vec2 texCoord;
out vec4 fragColor;

uniform float threshold = 0.6;  // @range 0 4

void main()
{
    // Each read averages 2 by 2 pixels, so none is missed.
    vec2 pixel = 1.0 / vec2(textureSize(sceneColor, 0));
    vec3 light = vec3(0.0);
    for (int i = 0; i < 4; ++i) {
        vec2 corner = vec2(i % 2, i / 2) * 2.0 - 1.0;
        vec2 at = texCoord + corner * pixel;
        light += texture(sceneColor, at).rgb / 4.0;
    }
    float level = max(max(light.r, light.g), max(light.b, 1e-6));
    float kept = max(1.0 - threshold / level, 0.0);
    fragColor = vec4(light * kept, 1.0);
}
