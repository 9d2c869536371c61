// No triangles: each pixel walks along its ray, by
// the distance to the nearest surface, until it lands.

uniform float blend = 0.25;     // @range 0.01 1  How far the shapes melt together
uniform float softness = 0.12;  // @range 0.01 0.5  Of the shadow's edge

// The scene's first light and its material, found by their names.
uniform vec3 lightDirection;
uniform vec3 lightColor;
uniform vec3 diffuseColor;

float shapes(vec3 p)
{
    float ball = length(p - vec3(0.0, 1.0 + 0.4 * sin(iTime), 0.0)) - 0.45;
    float ring = length(vec2(length(p.xz) - 0.85, p.y - 0.25)) - 0.25;
    float k = max(blend, 0.001);
    float overlap = max(1.0 - abs(ball - ring) / (2.0 * k), 0.0);
    return min(ball, ring) - 0.5 * k * overlap * overlap;
}

// The distance to the shapes, or -1. `closest` is how narrowly they were missed.
float march(vec3 from, vec3 ray, out float closest)
{
    closest = 1.0;
    float t = 0.03;
    for (int i = 0; i < 64 && t < 8.0; ++i) {
        float d = shapes(from + t * ray);
        closest = min(closest, d / t);
        if (d < 0.001 * t)
            return t;
        t += d;
    }
    return t < 8.0 ? t : -1.0;
}

// The distance grows fastest along the normal.
vec3 normalAt(vec3 p)
{
    vec2 h = vec2(0.002, 0.0);
    vec3 ahead = vec3(shapes(p + h.xyy), shapes(p + h.yxy), shapes(p + h.yyx));
    return normalize(ahead - shapes(p));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord)
{
    // Drag in the picture to walk around.
    float turn = 0.6 - 6.28 * iMouse.x / iResolution.x;
    vec3 eye = vec3(3.6 * sin(turn), 2.0, 3.6 * cos(turn));
    vec3 forward = normalize(vec3(0.0, 0.5, 0.0) - eye);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec2 uv = (fragCoord - 0.5 * iResolution.xy) / min(iResolution.x, iResolution.y);
    vec3 ray = normalize(1.2 * forward + uv.x * right + uv.y * cross(right, forward));

    float closest;
    float t = march(eye, ray, closest);
    bool onFloor = t < 0.0;
    if (onFloor)
        t = eye.y / max(-ray.y, 0.01);
    vec3 P = eye + t * ray;
    vec3 N = onFloor ? vec3(0.0, 1.0, 0.0) : normalAt(P);
    vec3 L = -lightDirection;

    // A ray that only just reaches the light is in half shadow.
    march(P + 0.01 * N, L, closest);
    float lit = smoothstep(0.0, max(softness, 0.001), closest);
    vec3 sky = vec3(0.1, 0.13, 0.2);
    float open = clamp(0.4 + shapes(P + 0.3 * N), 0.0, 1.0);
    vec3 light = lightColor * lit * max(dot(N, L), 0.0) + sky * open;
    vec3 color = (onFloor ? vec3(0.3) : diffuseColor) * light;
    if (!onFloor)
        color += 0.5 * lightColor * lit * pow(max(dot(reflect(ray, N), L), 0.0), 40.0);
    fragColor = vec4(mix(0.2 * sky, color, exp(-0.012 * t * t)), 1.0);
}
