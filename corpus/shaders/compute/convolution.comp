#version 450
// A square integer convolution over a tile with an apron. Each tap's address is a sum of constants and thread ids.

layout(constant_id = 0) const uint KERNEL = 3;
layout(constant_id = 1) const uint DILATION = 1;
layout(constant_id = 2) const uint STRIDE = 1;
layout(constant_id = 3) const bool REQUANTIZE = false;
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) readonly buffer Source { int source[]; };
layout(binding = 1) readonly buffer Filter { uint sourceWidth; uint resultWidth; int scale; int weights[]; };
layout(binding = 2) writeonly buffer Result { int result[]; };

const uint SIDE = 8;
const uint SPAN = (SIDE - 1) * STRIDE + (KERNEL - 1) * DILATION + 1;
shared int tile[SPAN * SPAN];

void main() {
    uvec2 corner = gl_WorkGroupID.xy * SIDE * STRIDE;
    for (uint i = gl_LocalInvocationIndex; i < SPAN * SPAN; i += SIDE * SIDE) {
        tile[i] = source[(corner.y + i / SPAN) * sourceWidth + corner.x + i % SPAN];
    }
    barrier();

    uvec2 local = gl_LocalInvocationID.xy * STRIDE;
    int sum = 0;
    for (uint y = 0; y < KERNEL; y++) {
        for (uint x = 0; x < KERNEL; x++) {
            sum += weights[y * KERNEL + x] * tile[(local.y + y * DILATION) * SPAN + (local.x + x * DILATION)];
        }
    }
    if (REQUANTIZE) {
        sum = clamp((sum * scale + (1 << 15)) >> 16, -128, 127);
    }
    result[gl_GlobalInvocationID.y * resultWidth + gl_GlobalInvocationID.x] = sum;
}
