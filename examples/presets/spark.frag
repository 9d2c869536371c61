#version 330 core
// A soft dot, warmer the faster its particle goes.
in float speed;
out vec4 fragColor;

uniform float brightness = 0.35;  // @range 0 1

void main()
{
    float r = 2.0 * distance(gl_PointCoord, vec2(0.5));
    float soft = max(1.0 - r, 0.0);
    vec3 color = mix(vec3(0.1, 0.3, 1.0), vec3(1.0, 0.45, 0.12),
                     smoothstep(0.7, 1.1, speed));
    fragColor = vec4(color, brightness * soft);
}
