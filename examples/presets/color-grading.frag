#version 330 core
// A screen pass runs once for each pixel of the finished
// picture, before it is tone mapped and encoded.
uniform sampler2D sceneColor;
in vec2 texCoord;
out vec4 fragColor;

uniform float contrast = 1.3;     // @range 0.5 2
uniform float saturation = 0.85;  // @range 0 2
uniform vec3 shadows = vec3(0.35, 0.85, 1.2);    // @color
uniform vec3 highlights = vec3(1.3, 0.95, 0.6);  // @color
uniform float split = 0.5;  // @range 0 1  The left stays as it was

void main()
{
    vec3 before = texture(sceneColor, texCoord).rgb;

    // Contrast turns about middle gray, which stays put.
    vec3 toGray = max(before / 0.18, 1e-6);
    vec3 color = 0.18 * pow(toGray, vec3(contrast));

    float luminance = dot(color, vec3(0.2126, 0.7152, 0.0722));
    color = max(mix(vec3(luminance), color, saturation), 0.0);
    float high = smoothstep(0.0, 0.4, luminance);
    color *= mix(shadows, highlights, high);

    fragColor = vec4(texCoord.x < split ? before : color, 1.0);
}
