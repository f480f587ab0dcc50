#version 450
// Jacobi sweeps of a fluid's pressure on a tile whose border is held fixed.
#include "precision.glsl"

layout(constant_id = 0) const int SWEEPS = 4;
layout(constant_id = 1) const bool NINE_POINT = false;
layout(constant_id = 2) const bool DAMPED = false;
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) readonly buffer Before { real before[]; };
layout(binding = 1) readonly buffer Sources { uint width; real divergence[]; };
layout(binding = 2) writeonly buffer After { real after[]; };

const uint SIDE = 8;
const uint ROW = SIDE + 2;
shared real tile[ROW * ROW];

void main() {
    uvec2 corner = gl_WorkGroupID.xy * SIDE;
    for (uint i = gl_LocalInvocationIndex; i < ROW * ROW; i += SIDE * SIDE) {
        tile[i] = before[(corner.y + i / ROW) * width + corner.x + i % ROW];
    }
    uint cell = (gl_GlobalInvocationID.y + 1) * width + gl_GlobalInvocationID.x + 1;
    uint above = gl_LocalInvocationID.y * ROW + gl_LocalInvocationID.x;
    uint middle = above + ROW;
    uint below = middle + ROW;
    real source = divergence[cell];
    real pressure = before[cell];

    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        barrier();
        real sides = tile[above + 1] + tile[middle] + tile[middle + 2] + tile[below + 1];
        real relaxed = 0.25 * (sides - source);
        if (NINE_POINT) {
            real corners = tile[above] + tile[above + 2] + tile[below] + tile[below + 2];
            relaxed = 0.05 * (4.0 * sides + corners - 6.0 * source);
        }
        pressure = DAMPED ? mix(pressure, relaxed, real(0.8)) : relaxed;
        barrier();
        tile[middle + 1] = pressure;
    }
    after[cell] = pressure;
}
