#version 450
// A tiled matrix product. Each thread keeps several columns of the result in registers.

layout(constant_id = 0) const uint DEPTH = 8;
layout(constant_id = 1) const uint COLUMNS = 1;
layout(constant_id = 2) const uint PADDING = 0;
layout(constant_id = 3) const bool BIAS_AND_RELU = false;
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) readonly buffer Left { float left[]; };
layout(binding = 1) readonly buffer Right { float right[]; };
layout(binding = 2) writeonly buffer Product { float product[]; };
layout(binding = 3) readonly buffer Shape { uint tiles; uint width; float bias[]; };

const uint SIDE = 8;
// An odd row length spreads a column over the banks of shared memory.
shared float leftTile[SIDE][DEPTH + PADDING];
shared float rightTile[DEPTH][SIDE * COLUMNS + PADDING];

void main() {
    uvec2 local = gl_LocalInvocationID.xy;
    uint row = gl_GlobalInvocationID.y;
    uint column = gl_GlobalInvocationID.x * COLUMNS;
    float sums[COLUMNS];
    for (uint c = 0; c < COLUMNS; c++) {
        sums[c] = 0.0;
    }

    for (uint tile = 0; tile < tiles; tile++) {
        for (uint k = 0; k < DEPTH; k += SIDE) {
            leftTile[local.y][k + local.x] = left[(row * tiles + tile) * DEPTH + k + local.x];
            for (uint c = 0; c < COLUMNS; c++) {
                rightTile[k + local.y][local.x * COLUMNS + c] = right[(tile * DEPTH + k + local.y) * width + column + c];
            }
        }
        barrier();
        for (uint k = 0; k < DEPTH; k++) {
            for (uint c = 0; c < COLUMNS; c++) {
                sums[c] += leftTile[local.y][k] * rightTile[k][local.x * COLUMNS + c];
            }
        }
        barrier();
    }

    for (uint c = 0; c < COLUMNS; c++) {
        product[row * width + column + c] = BIAS_AND_RELU ? max(sums[c] + bias[column + c], 0.0) : sums[c];
    }
}
