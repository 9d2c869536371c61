// Keeps only the pixels whose loops were cut short, with the verdict in bytes: its code in red and green, and
// its length plus one in alpha.

out vec4 fragColor;

bool isCutShort(vec4 color)
{
    return color.a <= -1024.0;
}

void report(vec4 color)
{
    if (!isCutShort(color))
        discard;
    int code = int(-color.a) - 1024;
    fragColor = vec4(code % 256, code / 256, 0.0, clamp(color.r, 0.0, 31.0) + 1.0) / 255.0;
}
