#version 450
// Looks keys up in an open-addressed table, as a virtual texture's page table does. The loop has three exits.

layout(constant_id = 0) const uint MAX_PROBES = 8;
layout(constant_id = 1) const uint TABLE_BITS = 8;
layout(constant_id = 2) const bool QUADRATIC = false;
layout(constant_id = 3) const bool COUNT_MISSES = false;
layout(local_size_x = 64) in;

struct Slot { uint key; uint value; };

layout(binding = 0) readonly buffer Table { Slot slots[]; };
layout(binding = 1) buffer Queries { uint misses; uint queries[]; };

const uint EMPTY = 0;

uint find(uint key) {
    uint home = (key * 0x9e3779b9u) >> (32 - TABLE_BITS);
    for (uint probe = 0; probe < MAX_PROBES; probe++) {
        Slot slot = slots[(home + (QUADRATIC ? probe * (probe + 1) / 2 : probe)) & ((1 << TABLE_BITS) - 1)];
        if (slot.key == key) {
            return slot.value;
        }
        if (slot.key == EMPTY) {
            break;
        }
    }
    if (COUNT_MISSES) {
        atomicAdd(misses, 1);
    }
    return EMPTY;
}

void main() {
    queries[gl_GlobalInvocationID.x] = find(queries[gl_GlobalInvocationID.x]);
}
