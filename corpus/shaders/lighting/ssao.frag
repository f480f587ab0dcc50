#version 450
// Screen-space ambient occlusion from points in the hemisphere above a pixel.
#include "sampling.glsl"

layout(constant_id = 0) const int SAMPLES = 16;
layout(constant_id = 1) const bool RANGE_CHECK = false;
layout(constant_id = 2) const bool BENT_NORMAL = false;

layout(binding = 0) uniform View { vec2 focalScale; float radius; float bias; float power; };
layout(binding = 1) uniform sampler2D linearDepths;
layout(binding = 2) uniform sampler2D normals;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    float depth = texture(linearDepths, uv).r;
    vec3 position = vec3((2.0 * uv - 1.0) / focalScale, 1.0) * depth;
    vec3 normal = normalize(2.0 * texture(normals, uv).xyz - 1.0);
    mat3 basis = basisAround(normal) * mat3(pixelRotation(gl_FragCoord.xy));

    float occlusion = 0.0;
    vec3 open = vec3(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        vec2 disc = spiralPoint(i, SAMPLES);
        float reach = mix(0.1, 1.0, fract(0.618034 * float(i + 1)));
        vec3 direction = basis * vec3(disc, sqrt(1.0 - dot(disc, disc)));
        vec3 probe = position + radius * reach * direction;
        float surface = textureLod(linearDepths, 0.5 * focalScale * probe.xy / probe.z + 0.5, 0.0).r;
        float hidden = step(surface + bias, probe.z);
        if (RANGE_CHECK) {
            hidden *= smoothstep(0.0, 1.0, radius / abs(depth - surface));
        }
        occlusion += hidden;
        open += (1.0 - hidden) * direction;
    }
    result = vec4(BENT_NORMAL ? normalize(open + 0.01 * normal) : normal, pow(1.0 - occlusion / float(SAMPLES), power));
}
