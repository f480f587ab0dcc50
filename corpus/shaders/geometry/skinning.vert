#version 450
// Morph targets, then linear blend skinning with up to eight joints a vertex.

layout(constant_id = 0) const int INFLUENCES = 4;
layout(constant_id = 1) const int MORPH_TARGETS = 0;
layout(constant_id = 2) const bool DEPTH_ONLY = false;

struct Morph { vec4 position; vec4 normal; };

layout(binding = 0) uniform View { mat4 worldToClip; vec4 morphWeights[2]; };
layout(binding = 1) readonly buffer Skeleton { mat3x4 joints[]; };
layout(binding = 2) readonly buffer Morphs { Morph morphs[]; };

layout(location = 0) in vec3 restPosition;
layout(location = 1) in vec3 restNormal;
layout(location = 2) in uvec4 jointIndices[2];
layout(location = 4) in vec4 jointWeights[2];
layout(location = 0) out vec3 worldPosition;
layout(location = 1) out vec3 worldNormal;

#ifdef MOTION_VECTORS
layout(binding = 3) readonly buffer LastFrame { mat4 lastWorldToClip; mat3x4 lastJoints[]; };
layout(location = 2) out vec4 lastClipPosition;
#endif

void main() {
    vec4 position = vec4(restPosition, 1.0);
    vec3 normal = restNormal;
    for (int target = 0; target < MORPH_TARGETS; target++) {
        Morph morph = morphs[gl_VertexIndex * MORPH_TARGETS + target];
        float weight = morphWeights[target / 4][target % 4];
        position.xyz += weight * morph.position.xyz;
        normal += weight * morph.normal.xyz;
    }

    mat3x4 skin = mat3x4(0.0);
    vec3 lastPosition = vec3(0.0);
    for (int i = 0; i < INFLUENCES; i++) {
        uint joint = jointIndices[i / 4][i % 4];
        float weight = jointWeights[i / 4][i % 4];
        skin += weight * joints[joint];
#ifdef MOTION_VECTORS
        lastPosition += weight * (position * lastJoints[joint]);
#endif
    }

    gl_Position = worldToClip * vec4(position * skin, 1.0);
    if (!DEPTH_ONLY) {
        worldPosition = position * skin;
        worldNormal = normalize(vec4(normal, 0.0) * skin);
    }
#ifdef MOTION_VECTORS
    lastClipPosition = lastWorldToClip * vec4(lastPosition, 1.0);
#endif
}
