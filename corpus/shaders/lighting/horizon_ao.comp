#version 450
// Ambient occlusion from the highest horizon in each of several directions: two counted loops, one inside the other.
#include "sampling.glsl"

layout(constant_id = 0) const int DIRECTIONS = 4;
layout(constant_id = 1) const int STEPS = 4;
layout(constant_id = 2) const bool DEPTH_MIPS = false;
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform View { vec2 focalScale; vec2 texelSize; float radius; float angleBias; };
layout(binding = 1) uniform sampler2D linearDepths;
layout(binding = 2) uniform sampler2D normals;
layout(binding = 3, r8) uniform writeonly image2D visibility;

vec3 viewPosition(vec2 uv, float level) {
    return vec3((2.0 * uv - 1.0) / focalScale, 1.0) * textureLod(linearDepths, uv, level).r;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec2 uv = (vec2(pixel) + 0.5) * texelSize;
    vec3 position = viewPosition(uv, 0.0);
    vec3 normal = 2.0 * texelFetch(normals, pixel, 0).xyz - 1.0;
    vec2 reach = 0.5 * radius * focalScale / position.z;
    mat2 rotation = pixelRotation(vec2(pixel));

    float occlusion = 0.0;
    for (int slice = 0; slice < DIRECTIONS; slice++) {
        float angle = 6.2831853 * float(slice) / float(DIRECTIONS);
        vec2 direction = reach * (rotation * vec2(cos(angle), sin(angle)));
        float horizon = angleBias;
        for (int i = 1; i <= STEPS; i++) {
            float along = float(i * i) / float(STEPS * STEPS);
            vec3 offset = viewPosition(uv + along * direction, DEPTH_MIPS ? 0.5 * float(i) : 0.0) - position;
            float squared = dot(offset, offset);
            float falloff = max(1.0 - squared / (radius * radius), 0.0);
            horizon = max(horizon, falloff * dot(normal, offset) * inversesqrt(squared));
        }
        occlusion += horizon - angleBias;
    }
    imageStore(visibility, pixel, vec4(1.0 - occlusion / float(DIRECTIONS)));
}
