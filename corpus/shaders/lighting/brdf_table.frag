#version 450
// Integrates the specular BRDF into a look-up table. The loop touches no memory, so only its cost limits unrolling.
#include "brdf.glsl"
#include "sampling.glsl"

layout(constant_id = 0) const uint SAMPLES = 32;
layout(constant_id = 1) const bool MULTIPLE_SCATTERING = false;

layout(location = 0) in vec2 cosineAndRoughness;
layout(location = 0) out vec2 scaleAndBias;

void main() {
    float normalDotEye = cosineAndRoughness.x;
    float alpha = cosineAndRoughness.y * cosineAndRoughness.y;
    float eyeSine = sqrt(1.0 - normalDotEye * normalDotEye);
    vec2 sum = vec2(0.0);
    for (uint i = 0; i < SAMPLES; i++) {
        vec2 point = hammersley(i, SAMPLES);
        float cosine = inversesqrt(1.0 + alpha * alpha * (point.x / (1.0 - point.x)));
        float eyeDotHalf = eyeSine * sqrt(1.0 - cosine * cosine) * cos(2.0 * PI * point.y) + normalDotEye * cosine;
        float normalDotLight = max(2.0 * eyeDotHalf * cosine - normalDotEye, 0.0);
        float weight = 4.0 * visibility(normalDotLight, normalDotEye, alpha) * normalDotLight * eyeDotHalf / cosine;
        float grazing = pow(1.0 - eyeDotHalf, 5.0);
        sum += weight * (MULTIPLE_SCATTERING ? vec2(grazing, 1.0) : vec2(1.0 - grazing, grazing));
    }
    scaleAndBias = sum / float(SAMPLES);
}
