uniform int lambentMode;
uniform int lambentWanted;
uniform float lambentPart;
uniform bool lambentKeeps;

int lambentEvents = 0;
int lambentFault = 0;
bool lambentOver = false;
vec4 lambentValue = vec4(0.0);
vec4 lambentSites = vec4(0.0);

/* Each event overwrites the one before, until the wanted one has happened. These functions are copied into every
   statement, so they have no branches: with them, a driver's compiler would take quadratic time and memory. */
bvec4 lambentIsOpen()
{
    return bvec4(all(bvec2(lambentEvents <= lambentWanted, !lambentOver)));
}

bool lambentMark(int site)
{
    lambentSites = mix(lambentSites, vec4(lambentSites.yzw, site), lambentIsOpen());
    lambentEvents += int(!lambentOver);
    return false;
}

void lambentRecord(int site, vec4 value)
{
    lambentValue = mix(lambentValue, value, lambentIsOpen());
    lambentMark(site);
}

void lambentBlame(int site)
{
    lambentFault = lambentFault == 0 && !lambentOver ? site + 1 : lambentFault;
    lambentMark(site);
}

float lambentLeast(float x) { return x; }
float lambentLeast(vec2 x) { return x.x < x.y ? x.x : x.y; }
float lambentLeast(vec3 x) { return lambentLeast(vec2(lambentLeast(x.xy), x.z)); }
float lambentLeast(vec4 x) { return lambentLeast(vec2(lambentLeast(x.xyz), x.w)); }
float lambentMost(float x) { return x; }
float lambentMost(vec2 x) { return -lambentLeast(-x); }
float lambentMost(vec3 x) { return -lambentLeast(-x); }
float lambentMost(vec4 x) { return -lambentLeast(-x); }
