vec4 lambentShow(vec4 color)
{
    vec4 header = vec4(lambentEvents, gl_PrimitiveID % 4096, gl_PrimitiveID / 4096, lambentPart);
    return lambentMode == 0 ? lambentValue
         : lambentMode == 1 ? vec4(lambentSites)
         : lambentMode == 2 ? header
         : lambentMode == 3 ? color
                            : vec4(lambentFault, gl_FragCoord.z, 0.0, 1.0);
}
