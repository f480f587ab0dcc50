#version 450
// Sorts one block in shared memory, two keys to a thread. The inner loop's count depends on the outer counter.

layout(constant_id = 0) const bool DESCENDING = false;
layout(constant_id = 1) const bool WITH_PAYLOAD = false;
layout(constant_id = 2) const uint KEY_MASK = 0xffffffffu;
layout(local_size_x = 64, local_size_x_id = 3) in;

layout(binding = 0) buffer Keys { uint keys[]; };
layout(binding = 1) buffer Payloads { uint payloads[]; };

const uint BLOCK = 2 * gl_WorkGroupSize.x;
shared uint blockKeys[BLOCK];
shared uint blockPayloads[BLOCK];

void order(uint low, uint high, bool falling) {
    uint a = blockKeys[low];
    uint b = blockKeys[high];
    if (((a & KEY_MASK) > (b & KEY_MASK)) == falling) {
        return;
    }
    blockKeys[low] = b;
    blockKeys[high] = a;
    if (WITH_PAYLOAD) {
        uint payload = blockPayloads[low];
        blockPayloads[low] = blockPayloads[high];
        blockPayloads[high] = payload;
    }
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint first = 2 * gl_GlobalInvocationID.x;
    for (uint i = 0; i < 2; i++) {
        blockKeys[2 * lane + i] = keys[first + i];
        if (WITH_PAYLOAD) {
            blockPayloads[2 * lane + i] = payloads[first + i];
        }
    }
    for (uint span = 2; span <= BLOCK; span <<= 1) {
        for (uint gap = span >> 1; gap > 0; gap >>= 1) {
            barrier();
            uint low = 2 * lane - (lane & (gap - 1));
            order(low, low + gap, ((low & span) != 0) != DESCENDING);
        }
    }
    barrier();
    for (uint i = 0; i < 2; i++) {
        keys[first + i] = blockKeys[2 * lane + i];
        if (WITH_PAYLOAD) {
            payloads[first + i] = blockPayloads[2 * lane + i];
        }
    }
}
