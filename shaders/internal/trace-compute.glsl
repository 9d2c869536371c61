/* The results are the number of events, two places for other invocations to write to, the invocation that stored
   the wanted texel, the value that it stored, and then a site and a value for each event. */
uniform ivec2 lambentTexel;
uniform int lambentWanted;

int lambentEvents = 0;
vec4 lambentValue = vec4(0.0);
bool lambentStoresTexel = false;

void lambentRecord(int site, vec4 value)
{
    int at = lambentPlace() == 0 && lambentEvents < lambentWanted ? 5 + 2 * lambentEvents : 1;
    lambentResults[at] = vec4(site);
    lambentResults[at + 1] = value;
    ++lambentEvents;
}

bool lambentMark(int site)
{
    lambentRecord(site, vec4(0.0));
    return false;
}

ivec2 lambentStoreAt(ivec2 texel)
{
    lambentStoresTexel = texel == lambentTexel;
    return texel;
}

vec4 lambentStore(vec4 value)
{
    lambentResults[lambentStoresTexel ? 3 : 1] = vec4(gl_GlobalInvocationID + lambentFirstInvocation, 1.0);
    lambentResults[lambentStoresTexel ? 4 : 1] = value;
    return value;
}
