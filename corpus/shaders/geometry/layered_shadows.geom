#version 450
// Sends a triangle to each layer of a shadow map in one draw.

layout(constant_id = 0) const int LAYERS = 6;
layout(constant_id = 1) const bool CULL = false;
layout(constant_id = 2) const bool CLAMP_DEPTH = false;
layout(triangles) in;
layout(triangle_strip, max_vertices = 18) out;

layout(binding = 0) uniform Layers { mat4 worldToLayer[6]; };

void main() {
    for (int layer = 0; layer < LAYERS; layer++) {
        vec4 clip[3];
        uint outside = 0xf;
        for (int i = 0; i < 3; i++) {
            clip[i] = worldToLayer[layer] * gl_in[i].gl_Position;
            uvec4 beyond = uvec4(greaterThan(vec4(clip[i].xy, -clip[i].xy), clip[i].wwww));
            outside &= beyond.x | beyond.y << 1 | beyond.z << 2 | beyond.w << 3;
        }
        if (CULL && outside != 0) {
            continue;
        }
        for (int i = 0; i < 3; i++) {
            gl_Layer = layer;
            gl_Position = vec4(clip[i].xy, CLAMP_DEPTH ? max(clip[i].z, 0.0) : clip[i].z, clip[i].w);
            EmitVertex();
        }
        EndPrimitive();
    }
}
