#version 100
// The first lighting lesson of WebGL, as it would stand in a web page.
// Nothing here is Lambent's own: the Bindings panel shows how each input was understood.

attribute vec4 a_position;
attribute vec3 a_normal;

uniform mat4 u_modelViewProjection;
uniform mat4 u_normalMatrix;

varying vec3 v_normal;

void main()
{
    gl_Position = u_modelViewProjection * a_position;
    // A w of 0 makes it a direction, which is turned but not moved.
    v_normal = (u_normalMatrix * vec4(a_normal, 0.0)).xyz;
}
