vec4 lambentShow(vec4 color)
{
    vec4 header = vec4(lambentEvents, lambentTriangle() % 4096, lambentTriangle() / 4096, lambentPart);
    vec4 seen = lambentMode == 0 ? lambentValue
              : lambentMode == 1 ? lambentSites
              : lambentMode == 2 ? header
              : lambentMode == 3 ? vec4(0.0)
                                 : vec4(lambentFault, gl_FragCoord.z, 0.0, 1.0);
    /* Apart from the rest, since a compiler fills a color that was never set from the other arm. */
    return seen + (lambentMode == 3 ? color : vec4(0.0));
}
