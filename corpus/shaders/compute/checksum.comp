#version 450
// A bitwise CRC of each page of a streamed asset: a tiny loop of many trips inside another.

layout(constant_id = 0) const uint PAGE_WORDS = 4;
layout(constant_id = 1) const uint POLYNOMIAL = 0xedb88320u;
layout(constant_id = 2) const bool VERIFY = false;
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Pages { uint words[]; };
layout(binding = 1) buffer Checksums { uint damagedPages; uint checksums[]; };

void main() {
    uint page = gl_GlobalInvocationID.x;
    uint crc = ~0u;
    for (uint word = 0; word < PAGE_WORDS; word++) {
        crc ^= words[page * PAGE_WORDS + word];
        for (int bit = 0; bit < 32; bit++) {
            crc = (crc >> 1) ^ (POLYNOMIAL & -(crc & 1));
        }
    }
    if (!VERIFY) {
        checksums[page] = ~crc;
    } else if (checksums[page] != ~crc) {
        atomicAdd(damagedPages, 1);
    }
}
