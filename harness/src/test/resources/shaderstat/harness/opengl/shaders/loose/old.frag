#version 120
#include "tint.glsl"

void main() { gl_FragColor = tint(missing); }
