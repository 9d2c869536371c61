#version 100
// A face is brightest when it looks straight
// at the light, and dark once it turns away.
precision mediump float;

uniform vec3 u_lightDirection;  // the way the light travels
uniform vec3 u_lightColor;
uniform vec3 u_color;

varying vec3 v_normal;

void main()
{
    // Delete the minus sign, and the other faces light up.
    vec3 toLight = -u_lightDirection;
    float facing = max(dot(normalize(v_normal), toLight), 0.0);
    gl_FragColor = vec4(u_color * u_lightColor * facing, 1.0);
}
