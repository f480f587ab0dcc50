#version 450
// A fireball from a flow field, written as a node-graph editor exports it: the loop's body is one assignment of a
// giant expression. A rule that counts statements sees a body of 1 and unrolls it; one that counts nodes does not.

layout(constant_id = 0) const int STEPS = 8;

layout(binding = 0) uniform Blast { vec4 swirl[4]; vec3 hotColor; float time; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

#define WAVE(p, k) (swirl[k].x * sin(swirl[k].y * (p).yzx + swirl[k].z * time) + swirl[k].w * cos((p).zxy - time))
#define FOLD(p, k) (WAVE(p, k) * WAVE(1.7 * (p).zxy, 3 - k) + 0.5 * abs(WAVE(2.9 * (p).yzx, k)))
#define FLOW(p) (FOLD(p, 0) - 0.5 * FOLD(2.0 * (p), 1) + 0.25 * FOLD(4.0 * (p), 2) - 0.125 * FOLD(8.0 * (p), 3))

void main() {
    vec3 point = vec3(2.0 * uv - 1.0, 0.0);
    for (int i = 0; i < STEPS; i++) {
        point = point + 0.05 * FLOW(point);
    }
    float heat = max(1.0 - length(point) / (0.2 + time), 0.0);
    result = vec4(hotColor * heat * heat, smoothstep(0.0, 0.2, heat));
}
