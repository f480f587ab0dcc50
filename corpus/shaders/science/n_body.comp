#version 450
// Gravity between all pairs of bodies, a tile of them at a time.
#include "precision.glsl"

layout(constant_id = 0) const bool TRACK_ENERGY = false;
layout(local_size_x = 32, local_size_x_id = 1) in;

layout(binding = 0) readonly buffer Bodies { real4 positionAndMass[]; };
layout(binding = 1) buffer Motion { real4 velocityAndEnergy[]; };
layout(binding = 2) readonly buffer Step { real elapsed; real softening; uint tiles; };

shared real4 tile[gl_WorkGroupSize.x];

void main() {
    uint lane = gl_LocalInvocationID.x;
    real3 position = positionAndMass[gl_GlobalInvocationID.x].xyz;
    real3 acceleration = real3(0.0);
    real potential = 0.0;
    for (uint t = 0; t < tiles; t++) {
        tile[lane] = positionAndMass[t * gl_WorkGroupSize.x + lane];
        barrier();
        for (uint i = 0; i < gl_WorkGroupSize.x; i++) {
            real3 offset = tile[i].xyz - position;
            real inverse = inversesqrt(dot(offset, offset) + softening);
            acceleration += tile[i].w * inverse * inverse * inverse * offset;
            potential -= tile[i].w * inverse;
        }
        barrier();
    }
    velocityAndEnergy[gl_GlobalInvocationID.x].xyz += elapsed * acceleration;
    if (TRACK_ENERGY) {
        velocityAndEnergy[gl_GlobalInvocationID.x].w = potential;
    }
}
