// GLSL's own functions and variables, for help and messages. No driver sees this file.
// T is a float or a vector of floats; I is its kind in whole numbers, and B in bools.
// mat is any matrix, sampler any sampler, and coordinate what that sampler is read with.
// A trailing comment gives the first version that has it, if that is after 3.30, and its stages, if not all.

// An angle in degrees, as radians.
T radians(T degrees);
// An angle in radians, as degrees.
T degrees(T radians);
// The sine of an angle in radians: a wave between -1 and 1 that starts at 0.
T sin(T angle);
// The cosine of an angle in radians: a wave between -1 and 1 that starts at 1.
T cos(T angle);
// The tangent of an angle in radians: the slope at that angle.
T tan(T angle);
// The angle whose sine is x. Outside -1 to 1 it is undefined.
T asin(T x);
// The angle whose cosine is x. Outside -1 to 1 it is undefined, so clamp a dot product first.
T acos(T x);
// The angle of the point (x, y), from -pi to pi; or the angle of a slope.
T atan(T y, T x);
T atan(T slope);
// The hyperbolic sine.
T sinh(T x);
// The hyperbolic cosine.
T cosh(T x);
// The hyperbolic tangent: squeezes any number smoothly into -1 to 1.
T tanh(T x);
// Undoes sinh.
T asinh(T x);
// Undoes cosh. Below 1 it is undefined.
T acosh(T x);
// Undoes tanh. Outside -1 to 1 it is undefined.
T atanh(T x);

// The base raised to the exponent. For a negative base it is undefined, and often NaN.
T pow(T base, T exponent);
// e, about 2.718, raised to x. exp(-x) fades smoothly from 1 toward 0.
T exp(T x);
// The natural logarithm. It needs x above 0.
T log(T x);
// 2 raised to x.
T exp2(T x);
// The power of 2 that gives x. It needs x above 0.
T log2(T x);
// The square root. Below 0 it is undefined.
T sqrt(T x);
// 1 over the square root. It needs x above 0.
T inversesqrt(T x);

// x without its sign.
T abs(T x);
// -1 below zero, 0 at zero, and 1 above.
T sign(T x);
// Rounds down.
T floor(T x);
// Rounds toward zero.
T trunc(T x);
// Rounds to the nearest whole number. A half may go either way.
T round(T x);
// Rounds to the nearest whole number. A half goes to the even one.
T roundEven(T x);
// Rounds up.
T ceil(T x);
// x - floor(x): a ramp from 0 to 1 that repeats.
T fract(T x);
// Wraps x into the range from 0 to the period.
T mod(T x, T period);
T mod(T x, float period);
// Splits x into its fraction, which is returned, and its whole part.
T modf(T x, out T whole);
// The smaller of the two, in each component.
T min(T a, T b);
T min(T a, float b);
// The larger of the two, in each component. max(x, 0.0) cuts off what is negative.
T max(T a, T b);
T max(T a, float b);
// Holds x between low and high.
T clamp(T x, T low, T high);
T clamp(T x, float low, float high);
// Blends from a, at amount 0, to b, at amount 1. Beyond those it overshoots.
T mix(T a, T b, float amount);
T mix(T a, T b, T amount);
T mix(T a, T b, B takeB);
// 0 while x is below the edge, and 1 from there on.
T step(T edge, T x);
T step(float edge, T x);
// Rises from 0 to 1 in an S curve as x goes from low to high. Low must be less than high.
T smoothstep(T low, T high, T x);
T smoothstep(float low, float high, T x);
// Whether x is "not a number", as 0.0 / 0.0 is.
B isnan(T x);
// Whether x is infinite.
B isinf(T x);
// The bits of a float, read as an int.
I floatBitsToInt(T x);
// The bits of a float, read as a uint.
I floatBitsToUint(T x);
// The bits of an int, read as a float.
T intBitsToFloat(I bits);
// The bits of a uint, read as a float.
T uintBitsToFloat(I bits);
// a * b + c, in one operation.
T fma(T a, T b, T c);  // 400
// Splits x into a number from 0.5 to 1, which is returned, and a power of 2.
T frexp(T x, out I exponent);  // 400
// x times 2 raised to the exponent.
T ldexp(T x, I exponent);  // 400

// Two numbers from 0 to 1, in 16 bits each.
uint packUnorm2x16(vec2 v);  // 400
// Two numbers from -1 to 1, in 16 bits each.
uint packSnorm2x16(vec2 v);  // 420
// Four numbers from 0 to 1, in 8 bits each.
uint packUnorm4x8(vec4 v);  // 400
// Four numbers from -1 to 1, in 8 bits each.
uint packSnorm4x8(vec4 v);  // 400
// Two numbers as half floats.
uint packHalf2x16(vec2 v);  // 420
// Undoes packUnorm2x16.
vec2 unpackUnorm2x16(uint bits);  // 400
// Undoes packSnorm2x16.
vec2 unpackSnorm2x16(uint bits);  // 420
// Undoes packUnorm4x8.
vec4 unpackUnorm4x8(uint bits);  // 400
// Undoes packSnorm4x8.
vec4 unpackSnorm4x8(uint bits);  // 400
// Undoes packHalf2x16.
vec2 unpackHalf2x16(uint bits);  // 420

// How long the vector is.
float length(T v);
// How far apart two points are.
float distance(T a, T b);
// For unit vectors, the cosine of their angle: 1 if they point alike, 0 at a right angle, -1 if opposed.
float dot(T a, T b);
// A vector at right angles to both, by the right-hand rule.
vec3 cross(vec3 a, vec3 b);
// The same direction with length 1. A zero vector gives NaN.
T normalize(T v);
// N if the incoming ray runs against the reference normal, and otherwise -N.
T faceforward(T N, T incoming, T reference);
// The incoming ray after a bounce. It points toward the surface, so pass -L. N must have length 1.
T reflect(T incoming, T N);
// The incoming ray, bent by the ratio of two refractive indices; zero if it cannot get through.
// Both vectors must have length 1.
T refract(T incoming, T N, float ratio);

// Multiplies entry by entry, which * does not.
mat matrixCompMult(mat a, mat b);
// The matrix that a column times a row makes.
mat outerProduct(coordinate column, coordinate row);
// Swaps rows and columns. For a pure rotation, this undoes it.
mat transpose(mat m);
// How much the matrix scales volume. It is negative if the matrix mirrors.
float determinant(mat m);
// The matrix that undoes this one.
mat inverse(mat m);

// a < b, in each component.
B lessThan(T a, T b);
// a <= b, in each component.
B lessThanEqual(T a, T b);
// a > b, in each component.
B greaterThan(T a, T b);
// a >= b, in each component.
B greaterThanEqual(T a, T b);
// a == b, in each component.
B equal(T a, T b);
B equal(B a, B b);
// a != b, in each component.
B notEqual(T a, T b);
B notEqual(B a, B b);
// Whether at least one component is true.
bool any(B v);
// Whether every component is true.
bool all(B v);
// Turns each component over.
B not(B v);

// A run of bits, moved down to the lowest places.
I bitfieldExtract(I value, int first, int count);  // 400
// The base, with a run of its bits replaced.
I bitfieldInsert(I base, I bits, int first, int count);  // 400
// The bits in the opposite order.
I bitfieldReverse(I value);  // 400
// How many bits are set.
I bitCount(I value);  // 400
// The place of the lowest bit that is set; -1 for zero.
I findLSB(I value);  // 400
// The place of the highest bit that is set; -1 for zero.
I findMSB(I value);  // 400

// The picture's filtered color there. A 2D picture runs from 0 to 1; a cube map takes a direction.
vec4 texture(sampler2D picture, vec2 uv);
vec4 texture(samplerCube picture, vec3 direction);
vec4 texture(sampler picture, coordinate at);
vec4 texture(sampler picture, coordinate at, float blur);  // frag
// The color from one mipmap level: 0 is the sharpest, and each next one is half the size.
vec4 textureLod(sampler picture, coordinate at, float level);
// The color there, after dividing the coordinate by its last component.
vec4 textureProj(sampler picture, coordinate at);
// The color there, filtered for a pixel that spans dx and dy of the picture.
vec4 textureGrad(sampler picture, coordinate at, coordinate dx, coordinate dy);
// The color a constant number of texels away from there.
vec4 textureOffset(sampler picture, coordinate at, I texels);
// textureLod, a constant number of texels away.
vec4 textureLodOffset(sampler picture, coordinate at, float level, I texels);
// textureProj, from one mipmap level.
vec4 textureProjLod(sampler picture, coordinate at, float level);
// One texel by its column and row, unfiltered.
vec4 texelFetch(sampler picture, I texel, int level);
// How many texels a mipmap level has, each way.
I textureSize(sampler picture, int level);
// One channel of each of the four texels around that place.
vec4 textureGather(sampler picture, coordinate at);  // 400
vec4 textureGather(sampler picture, coordinate at, int channel);  // 400
// Which mipmap level texture() would read there.
vec2 textureQueryLod(sampler picture, coordinate at);  // 400 frag
// How many mipmap levels the picture has.
int textureQueryLevels(sampler picture);  // 430

// How much the value changes from this pixel to the next on the right.
T dFdx(T value);  // frag
// How much the value changes from this pixel to the next above.
T dFdy(T value);  // frag
// How much the value changes across a pixel: the width for a smooth edge.
T fwidth(T value);  // frag
// Hands on a vertex, with the outputs as they are now.
void EmitVertex();  // geom
// Ends the strip, so that the next vertex begins another.
void EndPrimitive();  // geom
// Waits until every run for this patch has come here.
void barrier();  // 400 tesc

// Where the vertex lands, in clip space. Dividing by w gives -1 to 1 across the picture.
out vec4 gl_Position;  // vert tese geom
// The size of a point, in pixels.
out float gl_PointSize;  // vert tese geom
// The number of this vertex.
in int gl_VertexID;  // vert
// The number of this copy of the model.
in int gl_InstanceID;  // vert
// The pixel's center in x and y, from the bottom left; its depth in z, from 0 to 1; 1/w in w.
in vec4 gl_FragCoord;  // frag
// Whether the triangle's front is seen.
in bool gl_FrontFacing;  // frag
// Where in a point this pixel is, from 0 to 1.
in vec2 gl_PointCoord;  // frag
// The pixel's depth, from 0 to 1, in place of the triangle's own.
out float gl_FragDepth;  // frag
// The number of this triangle or patch.
in int gl_PrimitiveID;  // frag tesc tese geom
// The number of the triangle that came in.
in int gl_PrimitiveIDIn;  // geom
// Which run for this patch or triangle this is.
in int gl_InvocationID;  // 400 tesc geom
// How many vertices the patch has.
in int gl_PatchVerticesIn;  // 400 tesc tese
// Where in the patch the new vertex is: the weights of a triangle's three corners.
in vec3 gl_TessCoord;  // 400 tese
// Into how many pieces each edge of the patch is cut.
out float gl_TessLevelOuter[4];  // 400 tesc tese
// Into how many pieces the inside of the patch is cut.
out float gl_TessLevelInner[2];  // 400 tesc tese
// Which run of the compute shader this is, among those of all groups.
in uvec3 gl_GlobalInvocationID;  // 430 comp
// Which run this is within its group.
in uvec3 gl_LocalInvocationID;  // 430 comp
// The same as one number, from 0.
in uint gl_LocalInvocationIndex;  // 430 comp
// Which group this run belongs to.
in uvec3 gl_WorkGroupID;  // 430 comp
// How many groups there are, each way.
in uvec3 gl_NumWorkGroups;  // 430 comp
// How many runs a group has, each way.
in uvec3 gl_WorkGroupSize;  // 430 comp
// The texel of an image, counted from the bottom left.
vec4 imageLoad(image2D image, ivec2 texel);  // 420
// Writes one texel of an image.
void imageStore(image2D image, ivec2 texel, vec4 value);  // 420 comp
// An image's width and height, in texels.
ivec2 imageSize(image2D image);  // 430

struct gl_PerVertex {
    vec4 gl_Position;    // In clip space, if the stage before has put it there.
    float gl_PointSize;  // In pixels.
};
// The vertices from the stage before.
in gl_PerVertex gl_in[];  // tesc tese geom
// The vertices of the patch that is handed on. Write only to gl_out[gl_InvocationID].
out gl_PerVertex gl_out[];  // 400 tesc
