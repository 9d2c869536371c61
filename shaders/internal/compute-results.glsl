layout(std430) buffer LambentResults { vec4 lambentResults[]; };
uniform ivec3 lambentWindowStart;
uniform ivec2 lambentWindowSize;

/* The place of this invocation's result, or -1 if it lies outside the window that is being looked at. */
int lambentPlace()
{
    ivec3 at = ivec3(gl_GlobalInvocationID + lambentFirstInvocation) - lambentWindowStart;
    bool inside = at.x >= 0 && at.y >= 0 && at.z == 0 && at.x < lambentWindowSize.x && at.y < lambentWindowSize.y;
    return inside ? at.x + at.y * lambentWindowSize.x : -1;
}

void lambentKeep(vec4 result)
{
    if (lambentPlace() >= 0)
        lambentResults[lambentPlace()] = result;
}
