// Follows a shader that has mainImage() and no main().

void main()
{
    vec4 lambentPixel = vec4(0.0);
    mainImage(lambentPixel, gl_FragCoord.xy);
    gl_FragColor = lambentPixel;
}
