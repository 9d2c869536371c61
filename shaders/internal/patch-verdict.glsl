// Follows a control shader that is being inspected: hands on a corner that is in sight, if there is one.

layout(triangles, point_mode) in;

void main()
{
    gl_Position = gl_in[0].gl_Position;
    for (int i = 1; i < gl_PatchVerticesIn; ++i)
        if (gl_in[i].gl_Position.z == 0.0)
            gl_Position = gl_in[i].gl_Position;
}
