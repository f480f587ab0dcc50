#version 450
// The last pass of a frame: exposure, bloom, a tone curve, grading and encoding for the display.
#include "color.glsl"

const int REINHARD = 0;
const int RATIONAL = 1;
const int EXPONENTIAL = 2;
const int LOGARITHMIC = 3;

layout(constant_id = 0) const int CURVE = REINHARD;
layout(constant_id = 1) const int BLOOM_LEVELS = 0;
layout(constant_id = 2) const bool VIGNETTE = false;
layout(constant_id = 3) const bool GRADING = false;
layout(constant_id = 4) const bool DITHER = false;

layout(binding = 0) uniform sampler2D scene;
layout(binding = 1) uniform sampler2D bloom;
layout(binding = 2) uniform sampler3D gradingTable;
layout(binding = 3) uniform Camera {
    vec4 bloomTint[8];
    vec3 numerator;
    float exposure;
    vec3 denominator;
    float whitePoint;
    float vignetteStrength;
};

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

vec3 toneCurve(vec3 x) {
    switch (CURVE) {
    case REINHARD:
        return x * (1.0 + x / (whitePoint * whitePoint)) / (1.0 + x);
    case RATIONAL:
        return (x * (numerator.x * x + numerator.y) + numerator.z)
             / (x * (denominator.x * x + denominator.y) + denominator.z);
    case EXPONENTIAL:
        return 1.0 - exp(-x);
    default:
        return x * log2(1.0 + luminance(x)) / (log2(1.0 + whitePoint) * max(luminance(x), 1e-4));
    }
}

void main() {
    vec3 color = texture(scene, uv).rgb;
    for (int level = 0; level < BLOOM_LEVELS; level++) {
        color += bloomTint[level].rgb * textureLod(bloom, uv, float(level)).rgb;
    }
    if (VIGNETTE) {
        vec2 fromCenter = uv - 0.5;
        float falloff = 1.0 / (1.0 + vignetteStrength * dot(fromCenter, fromCenter));
        color *= falloff * falloff;
    }
    color = linearToSrgb(clamp(toneCurve(exposure * color), 0.0, 1.0));
    if (GRADING) {
        color = textureLod(gradingTable, color * (31.0 / 32.0) + 0.5 / 32.0, 0.0).rgb;
    }
    if (DITHER) {
        color += (pixelNoise(uvec2(gl_FragCoord.xy)) - 0.5) / 255.0;
    }
    result = vec4(color, 1.0);
}
