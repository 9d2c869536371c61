vec4 lambentShow(vec4 position)
{
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    return lambentMode == 0 ? lambentValue
         : lambentMode == 1 ? lambentSites
         : lambentMode == 2 ? vec4(lambentEvents, 0.0, 0.0, 0.0)
                            : position;
}
