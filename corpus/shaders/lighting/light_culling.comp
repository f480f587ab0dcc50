#version 450
// Marks the lights that touch each cluster. A workgroup stages 32 lights at a time in shared memory.
#include "brdf.glsl"

layout(constant_id = 0) const uint MASK_WORDS = 2;
layout(constant_id = 1) const bool CULL_CONES = false;
layout(local_size_x = 64) in;

struct Box { vec4 low; vec4 high; };

layout(binding = 0) readonly buffer Lights { Light lights[]; };
layout(binding = 1) readonly buffer Bounds { Box clusters[]; };
layout(binding = 2) writeonly buffer Clusters { uint masks[]; };

shared vec4 spheres[32];
shared vec4 cones[32];

bool touches(Box box, uint slot) {
    vec4 sphere = spheres[slot];
    vec3 gap = sphere.xyz - clamp(sphere.xyz, box.low.xyz, box.high.xyz);
    bool inRange = dot(gap, gap) <= sphere.w * sphere.w;
    if (!CULL_CONES) {
        return inRange;
    }
    vec4 cone = cones[slot];
    vec3 toCenter = 0.5 * (box.low.xyz + box.high.xyz) - sphere.xyz;
    float along = dot(toCenter, cone.xyz);
    float aside = sqrt(max(dot(toCenter, toCenter) - along * along, 0.0));
    float outside = cone.w * aside - sqrt(1.0 - cone.w * cone.w) * along;
    return inRange && outside <= 0.5 * distance(box.low.xyz, box.high.xyz);
}

void main() {
    uint lane = gl_LocalInvocationID.x;
    Box box = clusters[gl_GlobalInvocationID.x];
    for (uint word = 0; word < MASK_WORDS; word++) {
        if (lane < 32) {
            Light light = lights[32 * word + lane];
            spheres[lane] = vec4(light.position, light.range);
            cones[lane] = vec4(light.direction, light.coneCosine);
        }
        barrier();
        uint mask = 0;
        for (uint slot = 0; slot < 32; slot++) {
            mask |= touches(box, slot) ? 1u << slot : 0u;
        }
        masks[gl_GlobalInvocationID.x * MASK_WORDS + word] = mask;
        barrier();
    }
}
