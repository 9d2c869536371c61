#version 330 core
// Each step through fog loses the same share of the light,
// so what is left falls exponentially with the distance.
#include "view-position.glsl"

in vec2 texCoord;
out vec4 fragColor;

uniform vec3 fogColor = vec3(0.5, 0.58, 0.7);
uniform float density = 0.2;  // @range 0 1
uniform float start = 3.0;    // @range 0 10  The air is clear up to here

void main()
{
    float away = length(viewPosition(texCoord));
    float left = exp(-density * max(away - start, 0.0));

    // Blend is "alpha", so this lays the fog over the picture.
    fragColor = vec4(fogColor, 1.0 - left);
}
