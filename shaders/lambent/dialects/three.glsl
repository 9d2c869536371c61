// What three.js declares for a ShaderMaterial. A shader gets those declarations that it uses.

uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
const bool isOrthographic = false;

#ifdef VERTEX_STAGE
uniform mat4 modelMatrix;
uniform mat4 modelViewMatrix;
uniform mat4 projectionMatrix;
uniform mat3 normalMatrix;

attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;
attribute vec4 tangent;
attribute vec3 color;
#endif

vec4 linearToOutputTexel(vec4 linear)
{
    vec3 curved = 1.055 * pow(max(linear.rgb, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return vec4(mix(12.92 * linear.rgb, curved, step(0.0031308, linear.rgb)), linear.a);
}
