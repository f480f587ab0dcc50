#version 450
// Estimates the volume of a ball by counting random points. The generator and its reduction use 64-bit integers.
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_control_flow_attributes : require

layout(constant_id = 0) const int DIMENSIONS = 2;
layout(constant_id = 1) const int POINTS = 8;
layout(constant_id = 2) const bool PRIME_MODULUS = false;
layout(local_size_x = 64) in;

layout(binding = 0) buffer Generators { uint64_t states[]; };
layout(binding = 1) buffer Tally { uint hits; };

float next(inout uint64_t state) {
    if (PRIME_MODULUS) {
        state = state * 48271ul % 2147483647ul;
        return float(uint(state)) / 2147483647.0;
    }
    state = state * 6364136223846793005ul + 1ul;
    return float(uint(state >> 40)) / 16777216.0;
}

void main() {
    uint64_t state = states[gl_GlobalInvocationID.x];
    uint inside = 0;
    for (int point = 0; point < POINTS; point++) {
        float squared = 0.0;
        [[unroll]] for (int axis = 0; axis < DIMENSIONS; axis++) {
            float coordinate = next(state);
            squared += coordinate * coordinate;
        }
        inside += uint(squared < 1.0);
    }
    states[gl_GlobalInvocationID.x] = state;
    atomicAdd(hits, inside);
}
