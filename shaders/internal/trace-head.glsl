uniform int lambentMode;
uniform int lambentWanted;
uniform float lambentPart;
uniform bool lambentKeeps;

int lambentEvents = 0;
int lambentFault = 0;
bool lambentOver = false;
vec4 lambentValue = vec4(0.0);
ivec4 lambentSites = ivec4(0);

void lambentRecord(int site, vec4 value)
{
    int place = lambentOver ? -1 : lambentEvents - lambentWanted;
    lambentValue = place == 0 ? value : lambentValue;
    lambentSites += site * ivec4(place == 0, place == 1, place == 2, place == 3);
    lambentEvents += lambentOver ? 0 : 1;
}

bool lambentMark(int site)
{
    lambentRecord(site, vec4(0.0));
    return false;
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
