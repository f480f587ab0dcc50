#version 450
// Scans one block: each thread sums a run of its own, and the runs' totals are scanned in shared memory.

layout(constant_id = 0) const uint ITEMS = 4;
layout(constant_id = 1) const bool EXCLUSIVE = false;
layout(constant_id = 2) const bool WRITE_BLOCK_TOTAL = false;
layout(local_size_x = 64, local_size_x_id = 3) in;

layout(binding = 0) buffer Values { uint values[]; };
layout(binding = 1) writeonly buffer Totals { uint blockTotals[]; };

shared uint totals[gl_WorkGroupSize.x];

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint first = gl_GlobalInvocationID.x * ITEMS;
    uint run[ITEMS];
    uint sum = 0;
    for (uint i = 0; i < ITEMS; i++) {
        uint value = values[first + i];
        run[i] = EXCLUSIVE ? sum : sum + value;
        sum += value;
    }

    uint scanned = sum;
    for (uint reach = 1; reach < gl_WorkGroupSize.x; reach <<= 1) {
        totals[lane] = scanned;
        barrier();
        if (lane >= reach) {
            scanned += totals[lane - reach];
        }
        barrier();
    }

    for (uint i = 0; i < ITEMS; i++) {
        values[first + i] = scanned - sum + run[i];
    }
    if (WRITE_BLOCK_TOTAL && lane == gl_WorkGroupSize.x - 1) {
        blockTotals[gl_WorkGroupID.x] = scanned;
    }
}
