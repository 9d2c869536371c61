// Encodes the color for the screen.
gl_FragColor = linearToOutputTexel(gl_FragColor);
