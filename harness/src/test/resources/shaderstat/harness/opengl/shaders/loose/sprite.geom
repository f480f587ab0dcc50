#version 330
layout(points) in;
layout(points, max_vertices = 1) out;
out vec4 colour;
void main() { gl_Position = gl_in[0].gl_Position; colour = gl_Position.wzyx; EmitVertex(); }
