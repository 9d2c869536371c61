// The fixed-function state of GLSL 1.10 to 1.50. A shader gets those declarations that it uses.

const int gl_MaxLights = 8;
const int gl_MaxTextureCoords = 8;

uniform mat4 gl_ModelViewMatrix;
uniform mat4 gl_ProjectionMatrix;
uniform mat4 gl_ModelViewProjectionMatrix;
uniform mat4 gl_ModelViewMatrixInverse;
uniform mat4 gl_ProjectionMatrixInverse;
uniform mat4 gl_ModelViewProjectionMatrixInverse;
uniform mat4 gl_ModelViewMatrixTranspose;
uniform mat4 gl_ProjectionMatrixTranspose;
uniform mat4 gl_ModelViewProjectionMatrixTranspose;
uniform mat4 gl_ModelViewMatrixInverseTranspose;
uniform mat3 gl_NormalMatrix;
uniform mat4 gl_TextureMatrix[gl_MaxTextureCoords];
const float gl_NormalScale = 1.0;

struct gl_LightSourceParameters {
    vec4 ambient;
    vec4 diffuse;
    vec4 specular;
    vec4 position;
    vec4 halfVector;
    vec3 spotDirection;
    float spotExponent;
    float spotCutoff;
    float spotCosCutoff;
    float constantAttenuation;
    float linearAttenuation;
    float quadraticAttenuation;
};
uniform gl_LightSourceParameters gl_LightSource[gl_MaxLights];

struct gl_MaterialParameters {
    vec4 emission;
    vec4 ambient;
    vec4 diffuse;
    vec4 specular;
    float shininess;
};
uniform gl_MaterialParameters gl_FrontMaterial;
uniform gl_MaterialParameters gl_BackMaterial;

struct gl_LightModelParameters {
    vec4 ambient;
};
uniform gl_LightModelParameters gl_LightModel;

struct gl_LightModelProducts {
    vec4 sceneColor;
};
uniform gl_LightModelProducts gl_FrontLightModelProduct;
uniform gl_LightModelProducts gl_BackLightModelProduct;

struct gl_LightProducts {
    vec4 ambient;
    vec4 diffuse;
    vec4 specular;
};
uniform gl_LightProducts gl_FrontLightProduct[gl_MaxLights];
uniform gl_LightProducts gl_BackLightProduct[gl_MaxLights];

struct gl_FogParameters {
    vec4 color;
    float density;
    float start;
    float end;
    float scale;
};
uniform gl_FogParameters gl_Fog = gl_FogParameters(vec4(0.5, 0.5, 0.5, 1.0), 0.05, 2.0, 22.0, 0.05);

varying vec4 gl_FrontColor;
varying vec4 gl_FrontSecondaryColor;
varying vec4 gl_TexCoord[gl_MaxTextureCoords];
varying float gl_FogFragCoord;

// Lighting is one-sided and there are no clip planes, so what is put here goes nowhere.
vec4 gl_BackColor;
vec4 gl_BackSecondaryColor;
vec4 gl_ClipVertex;

vec4 shadow2D(sampler2DShadow map, vec3 at) { return vec4(vec3(texture(map, at)), 1.0); }
vec4 shadow2DProj(sampler2DShadow map, vec4 at) { return vec4(vec3(textureProj(map, at)), 1.0); }

#ifdef VERTEX_STAGE
attribute vec4 gl_Vertex;
attribute vec3 gl_Normal;
attribute vec4 gl_Color;
attribute vec4 gl_MultiTexCoord0;
attribute vec4 gl_MultiTexCoord1;
attribute vec4 gl_MultiTexCoord2;
attribute vec4 gl_MultiTexCoord3;
const vec4 gl_SecondaryColor = vec4(0.0, 0.0, 0.0, 1.0);
const float gl_FogCoord = 0.0;

vec4 ftransform() { return gl_ModelViewProjectionMatrix * gl_Vertex; }
#endif
