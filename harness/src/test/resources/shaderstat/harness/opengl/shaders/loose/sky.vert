#version 330
in vec4 position;
out vec4 used;
out vec4 unused;
void main() { gl_Position = position; used = position * 2.0; unused = sin(position); }
