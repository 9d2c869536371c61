#version 330 core
// Darkens what the light cannot see. Blend is "multiply".
// Any shader can read the map in the same way.
uniform sampler2DShadow shadowMap;
uniform mat4 lightMatrix;  // World space to the light's clip space

in vec3 worldPosition;
out vec4 fragColor;

uniform float bias = 0.006;    // @range 0 0.05
uniform float darkness = 0.7;  // @range 0 1

void main()
{
    vec4 clip = lightMatrix * vec4(worldPosition, 1.0);
    vec3 inMap = 0.5 * clip.xyz / max(clip.w, 1e-6) + 0.5;
    float depth = min(inMap.z, 1.0) - bias;
    float lit = texture(shadowMap, vec3(inMap.xy, depth));
    fragColor = vec4(vec3(mix(1.0 - darkness, 1.0, lit)), 1.0);
}
