#version 450
// Tests instances against the frustum and last frame's depth pyramid, and appends a draw for each survivor.
#extension GL_KHR_shader_subgroup_ballot : require

layout(constant_id = 0) const int PLANES = 6;
layout(constant_id = 1) const uint DETAIL_LEVELS = 4;
layout(constant_id = 2) const bool OCCLUSION = false;
layout(constant_id = 3) const bool ONE_ATOMIC_PER_WAVE = false;
layout(local_size_x = 64) in;

struct Instance { vec4 sphere; uint firstLevel; };
struct Level { uint indexCount; uint firstIndex; float reach; };
struct Draw { uint indexCount; uint instanceCount; uint firstIndex; int vertexOffset; uint firstInstance; };

layout(binding = 0) uniform View { vec4 planes[6]; mat4 worldToView; vec2 focalScale; float pyramidSize; uint total; };
layout(binding = 1) readonly buffer Instances { Instance instances[]; };
layout(binding = 2) readonly buffer Levels { Level levels[]; };
layout(binding = 3) buffer Draws { uint drawCount; Draw draws[]; };
layout(binding = 4) uniform sampler2D farthestDepths;

uint reserveDraw() {
    if (!ONE_ATOMIC_PER_WAVE) {
        return atomicAdd(drawCount, 1);
    }
    uvec4 survivors = subgroupBallot(true);
    uint first = 0;
    if (subgroupElect()) {
        first = atomicAdd(drawCount, subgroupBallotBitCount(survivors));
    }
    return subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(survivors);
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= total) {
        return;
    }
    Instance instance = instances[index];
    vec4 center = vec4(instance.sphere.xyz, 1.0);
    float radius = instance.sphere.w;
    for (int i = 0; i < PLANES; i++) {
        if (dot(planes[i], center) < -radius) {
            return;
        }
    }
    vec3 seen = (worldToView * center).xyz;
    float nearest = seen.z - radius;
    if (OCCLUSION && nearest > 0.0) {
        float mip = ceil(log2(pyramidSize * focalScale.y * radius / nearest));
        if (nearest > textureLod(farthestDepths, 0.5 * focalScale * seen.xy / seen.z + 0.5, mip).r) {
            return;
        }
    }

    uint detail = 0;
    while (detail + 1 < DETAIL_LEVELS && nearest > levels[instance.firstLevel + detail].reach) {
        detail++;
    }
    Level level = levels[instance.firstLevel + detail];
    draws[reserveDraw()] = Draw(level.indexCount, 1, level.firstIndex, 0, index);
}
