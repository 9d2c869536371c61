#define T float
#include "1"
#undef T
#define T vec2
#include "1"
struct S { float a[2]; };
void mainImage(out vec4 o, vec2 p)
{
    S s[2];
#include "2"
#include "2"
}
#ifndef ONE
#define ONE 1.0
#endif
const float k[] = float[](ONE);
T twice(T x) { return x + x; }
o += twice(s[0].a[1]);
