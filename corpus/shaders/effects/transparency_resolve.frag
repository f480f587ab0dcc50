#version 450
// Order-independent transparency: collects a pixel's linked list, sorts it by insertion, and blends back to front.
// The list's length is unknown, so only the array's length hints at the trip counts.

layout(constant_id = 0) const int MAX_LAYERS = 8;
layout(constant_id = 1) const bool BLEND_OVERFLOW = false;

struct Node { uint color; float depth; uint next; };

layout(binding = 0, r32ui) uniform readonly uimage2D heads;
layout(binding = 1) readonly buffer Nodes { Node nodes[]; };

layout(location = 0) out vec4 result;

const uint END = 0xffffffffu;

vec4 over(uint packedColor, vec4 behind) {
    vec4 color = unpackUnorm4x8(packedColor);
    return mix(behind, vec4(color.rgb, 1.0), color.a);
}

void main() {
    uint colors[MAX_LAYERS];
    float depths[MAX_LAYERS];
    int count = 0;
    uint link = imageLoad(heads, ivec2(gl_FragCoord.xy)).r;
    for (; link != END && count < MAX_LAYERS; count++) {
        Node node = nodes[link];
        int slot = count;
        for (; slot > 0 && depths[slot - 1] < node.depth; slot--) {
            colors[slot] = colors[slot - 1];
            depths[slot] = depths[slot - 1];
        }
        colors[slot] = node.color;
        depths[slot] = node.depth;
        link = node.next;
    }

    result = vec4(0.0);
    for (; BLEND_OVERFLOW && link != END; link = nodes[link].next) {
        result = over(nodes[link].color, result);
    }
    for (int i = 0; i < count; i++) {
        result = over(colors[i], result);
    }
}
