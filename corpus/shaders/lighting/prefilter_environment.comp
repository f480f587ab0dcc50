#version 450
// Blurs a cube map for one roughness by importance sampling. With a constant roughness, most of the loop's body
// depends on the counter alone, so its cost differs greatly before and after that is taken into account.
#include "brdf.glsl"
#include "sampling.glsl"

layout(constant_id = 0) const uint SAMPLES = 32;
layout(constant_id = 1) const float ROUGHNESS = 0.5;
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform samplerCube environment;
layout(binding = 1, rgba16f) uniform writeonly imageCube filtered;
layout(binding = 2) uniform Faces { mat3 faceToWorld[6]; float faceSize; };

const float TEXEL_SOLID_ANGLE = 4.0 * PI / (6.0 * 512.0 * 512.0);

void main() {
    ivec3 texel = ivec3(gl_GlobalInvocationID);
    mat3 basis = basisAround(normalize(faceToWorld[texel.z] * vec3(2.0 * (vec2(texel.xy) + 0.5) / faceSize - 1.0, 1.0)));
    float alpha = ROUGHNESS * ROUGHNESS;
    vec4 sum = vec4(0.0);
    for (uint i = 0; i < SAMPLES; i++) {
        vec2 point = hammersley(i, SAMPLES);
        float cosine = sqrt((1.0 - point.x) / (1.0 + (alpha * alpha - 1.0) * point.x));
        float sine = sqrt(max(1.0 - cosine * cosine, 0.0));
        vec3 halfway = vec3(sine * cos(2.0 * PI * point.y), sine * sin(2.0 * PI * point.y), cosine);
        vec3 toLight = 2.0 * cosine * halfway - vec3(0.0, 0.0, 1.0);
        float solidAngle = 4.0 / (float(SAMPLES) * ggx(cosine, alpha));
        float level = max(0.5 * log2(solidAngle / TEXEL_SOLID_ANGLE), 0.0);
        sum += max(toLight.z, 0.0) * vec4(textureLod(environment, basis * toLight, level).rgb, 1.0);
    }
    imageStore(filtered, texel, vec4(sum.rgb / sum.a, 1.0));
}
