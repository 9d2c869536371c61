// The water's height in red, and its speed in green.
// iChannel0 is this buffer, as it was a frame ago.

uniform float damping = 0.005;  // @range 0 0.05  The share of its speed that is lost in a frame

void mainImage(out vec4 fragColor, in vec2 fragCoord)
{
    vec2 p = position(fragCoord);
    if (iFrame == 0) {
        float r = length(p - vec2(-0.1, 0.05));
        fragColor = vec4(cos(70.0 * r) * exp(-14.0 * r * r), 0.0, 0.0, 0.0);
        return;
    }
    vec2 water = texture(iChannel0, fragCoord / iResolution.xy).rg;
    vec4 around = neighbors(iChannel0, fragCoord);

    // Each spot is pulled toward the mean of its neighbors.
    water.g += dot(around, vec4(0.25)) - water.r;
    water.g *= 1.0 - damping;
    water.r = 0.999 * (water.r + water.g);

    // A finger, or else a drop each second.
    vec2 drop = 0.35 * sin(floor(iTime) * vec2(2.4, 4.1));
    bool pressed = iMouse.z > 0.0;
    vec2 away = p - (pressed ? position(iMouse.xy) : drop);
    if (pressed || iFrame % 60 == 0)
        water.r -= (pressed ? 0.6 : 3.0) * exp(-2500.0 * dot(away, away));
    fragColor = vec4(water, 0.0, 0.0);
}
