// The outputs that a fragment shader once had without declaring them.

layout(location = 0) out vec4 gl_FragColor;
layout(location = 0) out vec4 gl_FragData[4];
