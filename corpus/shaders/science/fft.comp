#version 450
// A radix-2 Stockham transform of one row, passed back and forth between the two halves of a shared array.

layout(constant_id = 0) const uint LOG_SIZE = 6;
layout(constant_id = 1) const bool INVERSE = false;
layout(constant_id = 2) const bool TWIDDLE_TABLE = false;
layout(constant_id = 3) const bool COLUMNS = false;
layout(local_size_x = 16) in;

layout(binding = 0) buffer Signal { vec2 signal[]; };
layout(binding = 1) readonly buffer Twiddles { vec2 twiddles[]; };

const uint SIZE = 1 << LOG_SIZE;
const uint THREADS = 16;
shared vec2 halves[2 * SIZE];

uint element(uint i) {
    return COLUMNS ? i * SIZE + gl_WorkGroupID.x : gl_WorkGroupID.x * SIZE + i;
}

vec2 twiddle(uint turn) {
    float angle = -6.2831853 * float(turn) / float(SIZE);
    vec2 root = TWIDDLE_TABLE ? twiddles[turn] : vec2(cos(angle), sin(angle));
    return INVERSE ? vec2(root.x, -root.y) : root;
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    for (uint i = 0; i < SIZE; i += THREADS) {
        halves[i + lane] = signal[element(i + lane)];
    }
    for (uint stage = 0; stage < LOG_SIZE; stage++) {
        barrier();
        uint from = (stage & 1) * SIZE;
        uint to = SIZE - from;
        uint span = 1 << stage;
        for (uint i = 0; i < SIZE / 2; i += THREADS) {
            uint pair = i + lane;
            uint phase = pair & (span - 1);
            vec2 root = twiddle(phase << (LOG_SIZE - 1 - stage));
            vec2 even = halves[from + pair];
            vec2 odd = mat2(root, -root.y, root.x) * halves[from + pair + SIZE / 2];
            halves[to + 2 * pair - phase] = even + odd;
            halves[to + 2 * pair - phase + span] = even - odd;
        }
    }
    barrier();
    for (uint i = 0; i < SIZE; i += THREADS) {
        signal[element(i + lane)] = halves[(LOG_SIZE & 1) * SIZE + i + lane] / (INVERSE ? float(SIZE) : 1.0);
    }
}
