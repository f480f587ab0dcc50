#version 450
// The counting step of a radix sort, for several digits in one reading of the keys. Each digit's bins lie at a
// constant offset in shared memory.

layout(constant_id = 0) const uint DIGIT_BITS = 4;
layout(constant_id = 1) const uint DIGITS = 1;
layout(constant_id = 2) const uint KEYS_PER_THREAD = 4;
layout(constant_id = 3) const bool FLOAT_KEYS = false;
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Keys { uint keys[]; };
layout(binding = 1) buffer Counts { uint counts[]; };

const uint BINS = 1 << DIGIT_BITS;
shared uint bins[DIGITS * BINS];

// Flips bits so that floats compare as unsigned integers.
uint sortable(uint bits) {
    return FLOAT_KEYS ? bits ^ (uint(int(bits) >> 31) | 0x80000000u) : bits;
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    for (uint bin = lane; bin < DIGITS * BINS; bin += gl_WorkGroupSize.x) {
        bins[bin] = 0;
    }
    barrier();

    uint first = gl_WorkGroupID.x * gl_WorkGroupSize.x * KEYS_PER_THREAD + lane;
    for (uint i = 0; i < KEYS_PER_THREAD; i++) {
        uint key = sortable(keys[first + i * gl_WorkGroupSize.x]);
        for (uint digit = 0; digit < DIGITS; digit++) {
            atomicAdd(bins[digit * BINS + ((key >> (digit * DIGIT_BITS)) & (BINS - 1))], 1);
        }
    }
    barrier();

    for (uint bin = lane; bin < DIGITS * BINS; bin += gl_WorkGroupSize.x) {
        atomicAdd(counts[bin], bins[bin]);
    }
}
