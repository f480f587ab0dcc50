#version 450
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require

// The frame of every generated program. Its symbols are those of programs.grammar.

// One row, since a driver may split a workgroup of several into subgroups as it likes.
layout(local_size_x = 8) in;
layout(constant_id = 0) const int SPECIAL = 6;
const int TABLE[4] = int[4](7, -3, 12, 1 << 20);

struct Item { int key; vec3 weights; ivec2 pair; mat2x3 basis; uint list[3]; };

layout(std430, binding = 0) readonly buffer Source { int words[16]; Item items[4]; layout(row_major) mat3x2 rows; } src;
layout(std140, binding = 1) uniform Uniforms { int words[4]; Item items[2]; layout(row_major) mat3 rows; } uni;
layout(std430, binding = 2) buffer Results { int total; int most; int words[8][24]; Item items[8]; } dst;
layout(std430, binding = 3) writeonly buffer Rough { vec3 values[8][8]; } rough;
layout(push_constant) uniform Push { int salt; ivec4 v; } push;
shared int table[8][4];

uint lane;
int a, b;
ivec3 v;
mat3 m;
int list[4];
int grid[2][3];
Item item;
Item items[2];

uint carries(uint x, uint y) {
    uint carry, borrow, high, low;
    umulExtended(uaddCarry(x, y, carry), usubBorrow(x, y, borrow), high, low);
    return high + low + carry * 2u + borrow;
}

float parts(float x) {
    int exponent;
    float whole;
    float sum = frexp(x, exponent) * 32.0 + modf(x, whole) * 2.0;
    return sum + whole + float(exponent);
}

int inner(int p, inout int q) {
    int n = p & 3;
    $leaf
    return p;
}

int outer(int p, inout int q) {
    int n = q & 1;
    $block
    $block
    return p + q;
}

void main() {
    lane = gl_LocalInvocationIndex;
    a = src.words[lane];
    b = int(gl_LocalInvocationID.x >> 2) + push.v.x;
    v = ivec3(a >> 3, gl_GlobalInvocationID.x, SPECIAL * 3 + 1);
    m = mat3(1, 2, 3, 4, 5, 6, 7, 0, 1);
    list = int[4](1, a, 3, b);
    grid = int[2][3](int[3](a, 1, 2), int[3](3, 4, b));
    item = uni.items[1];
    items = Item[2](src.items[2], item);
    table[lane] = list;

    int q = a >> 7;
    int result = outer(b, q);
    barrier();
    $together

    int last[16] = int[16](
        a, b, q, result, v.x, v.y, v.z, list[0] + 3 * list[1], list[2] + 3 * list[3], grid[0][1] + 3 * grid[1][2],
        item.key + 3 * item.pair.y, int(items[0].list[1] + 3u * items[1].list[2]), items[lane & 1u].key,
        int(m[0].y + 8.0 * m[1].z + 64.0 * m[2].x), table[lane][0] + 3 * table[lane][1], table[lane][2] + 3 * table[lane][3]);
    for (int i = 0; i < last.length(); i++) {
        dst.words[lane][8 + i] = last[i];
    }
}
