// Stands in for the constants and small helpers of three.js's <common>.

#define PI 3.141592653589793
#define PI2 (2.0 * PI)
#define PI_HALF (0.5 * PI)
#define RECIPROCAL_PI (1.0 / PI)
#define RECIPROCAL_PI2 (0.5 / PI)
#define EPSILON 1e-6
#define saturate(x) clamp(x, 0.0, 1.0)

float pow2(float x) { return x * x; }
float pow3(float x) { return x * x * x; }
float pow4(float x) { return pow2(x * x); }
vec3 transformDirection(vec3 direction, mat4 matrix) { return normalize(mat3(matrix) * direction); }
vec3 inverseTransformDirection(vec3 direction, mat4 matrix) { return normalize(direction * mat3(matrix)); }
vec3 BRDF_Lambert(vec3 diffuse) { return diffuse / PI; }
