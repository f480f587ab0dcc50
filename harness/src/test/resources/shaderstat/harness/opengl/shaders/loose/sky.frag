#version 330
#include "tint.glsl"
in vec4 used;
out vec4 colour;
void main() { colour = tint(used); }
