#version 330 core
const int SEED = 100
    ;
const float SHEEN = 0.50
    ;
// SEED is new at each edit, so that no cache has the program. The patch that faces the camera shows its last
// digit in red, and `gain` with SHEEN in green.

uniform float gain = 0.5;  // @range 0 1
uniform int lampCount = 2;

uniform vec3 viewPos;
uniform vec3 lightPos;
uniform vec3 lightColor;

in vec3 FragPos;
in vec3 Normal;
out vec4 FragColor;

const vec3 CLAY = vec3(0.7, 0.42, 0.25);
const float GLOSS = 40.0;

vec3 lamp(vec3 place, vec3 color, vec3 N, vec3 V)
{
    vec3 toLamp = place - FragPos;
    float far = length(toLamp);
    vec3 L = toLamp / far;
    float facing = max(dot(N, L), 0.0);
    float highlight = facing > 0.0 ? pow(max(dot(reflect(-L, N), V), 0.0), GLOSS) : 0.0;
    float falloff = 1.0 / (1.0 + 0.1 * far + 0.03 * far * far);
    return color * falloff * (CLAY * facing + SHEEN * highlight);
}

vec3 fillLamps(vec3 N, vec3 V)
{
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 2; ++i) {
        float side = float(i);
        sum += lamp(vec3(7.0 * side - 4.0, 1.0 - 4.0 * side, 1.5), vec3(0.1, 0.14, 0.25), N, V);
    }
    return sum;
}

void main()
{
    vec3 N = normalize(Normal);
    vec3 V = normalize(viewPos - FragPos);

    vec3 color = CLAY * (0.03 + float(SEED) * 1e-11);
    color += lamp(lightPos, lightColor, N, V);
    color += fillLamps(N, V);
    color += 0.1 * pow(1.0 - max(dot(N, V), 0.0), 4.0);

    color *= 2.0 * gain;
    color = pow(color / (1.0 + 0.2 * color), vec3(1.0 / 2.2));

    if (dot(N, V) > 0.98)
        color = vec3(float(SEED % 10) / 12.0, gain + 2.0 * (SHEEN - 0.5), 1.0);
    FragColor = vec4(color, 1.0);
}
