#version 450
// Smears a pixel along its tile's largest velocity. The sample position is a floating-point loop counter.
#include "color.glsl"

layout(constant_id = 0) const int SAMPLES = 8;
layout(constant_id = 1) const bool DEPTH_AWARE = false;
layout(constant_id = 2) const bool JITTER = false;

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D tileVelocity;
layout(binding = 2) uniform sampler2D depths;
layout(push_constant) uniform Shutter { float openFraction; float softDepth; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    vec2 velocity = openFraction * textureLod(tileVelocity, uv, 0.0).xy;
    result = textureLod(scene, uv, 0.0);
    if (dot(velocity, velocity) < 1e-8) {
        return;
    }
    float stride = 1.0 / float(SAMPLES);
    float shift = JITTER ? stride * (pixelNoise(uvec2(gl_FragCoord.xy)) - 0.5) : 0.0;
    float depth = textureLod(depths, uv, 0.0).r;
    vec4 sum = vec4(result.rgb, 1.0);
    for (float time = 0.5 * stride - 0.5; time < 0.5; time += stride) {
        vec2 position = uv + (time + shift) * velocity;
        float weight = 1.0;
        if (DEPTH_AWARE) {
            weight = clamp(1.0 - (textureLod(depths, position, 0.0).r - depth) / softDepth, 0.0, 1.0);
        }
        sum += weight * vec4(textureLod(scene, position, 0.0).rgb, 1.0);
    }
    result.rgb = sum.rgb / sum.a;
}
