#version 450
// Reduces a block of integers to one, through shared memory or through subgroup operations.
#ifdef SUBGROUPS
#extension GL_KHR_shader_subgroup_arithmetic : require
#endif

const int SUM = 0;
const int MINIMUM = 1;
const int MAXIMUM = 2;

layout(constant_id = 0) const int OPERATION = SUM;
layout(constant_id = 1) const uint ITEMS = 4;
layout(local_size_x = 64, local_size_x_id = 2) in;

layout(binding = 0) readonly buffer Values { int values[]; };
layout(binding = 1) writeonly buffer Results { int results[]; };

shared int partial[gl_WorkGroupSize.x];

int combine(int a, int b) {
    return OPERATION == SUM ? a + b : OPERATION == MINIMUM ? min(a, b) : max(a, b);
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x * ITEMS + lane;
    int value = values[first];
    for (uint i = 1; i < ITEMS; i++) {
        value = combine(value, values[first + i * gl_WorkGroupSize.x]);
    }

#ifdef SUBGROUPS
    value = OPERATION == SUM ? subgroupAdd(value) : OPERATION == MINIMUM ? subgroupMin(value) : subgroupMax(value);
    if (subgroupElect()) {
        partial[gl_SubgroupID] = value;
    }
    barrier();
    for (uint i = 1; lane == 0 && i < gl_NumSubgroups; i++) {
        value = combine(value, partial[i]);
    }
#else
    for (uint remaining = gl_WorkGroupSize.x; remaining > 1; remaining >>= 1) {
        if (lane < remaining) {
            partial[lane] = value;
        }
        barrier();
        if (lane < remaining / 2) {
            value = combine(value, partial[lane + remaining / 2]);
        }
    }
#endif
    if (lane == 0) {
        results[gl_WorkGroupID.x] = value;
    }
}
