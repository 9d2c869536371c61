// Keeps only the pixels whose loops were cut short, with the verdict in bytes: its code in red and green, and
// its length plus one in alpha. docs/loops.md has the protocol.
out vec4 fragColor;

void report(float verdict)
{
    if (verdict < 1.0)
        discard;
    int code = (int(verdict) - 1) % 1024;
    fragColor = vec4(code % 256, code / 256, 0.0, (int(verdict) - 1) / 1024 + 1) / 255.0;
}
