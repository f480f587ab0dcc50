#version 450
// A layer of clouds from fractal noise. The octave loop is pure arithmetic, and passes the unrolling budget midway
// through the range of octave counts.
#include "noise.glsl"

layout(constant_id = 0) const int OCTAVES = 4;
layout(constant_id = 1) const bool BILLOWY = false;
layout(constant_id = 2) const bool SELF_SHADOW = false;

layout(binding = 0) uniform Sky { vec3 sunColor; float coverage; vec2 drift; vec2 toSun; };

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 result;

float cloud(vec2 point) {
    float sum = 0.0;
    for (int octave = 0; octave < OCTAVES; octave++) {
        float frequency = exp2(float(octave));
        float turn = 0.6 * float(octave);
        float noise = valueNoise(frequency * mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * point + drift);
        sum += 0.5 / frequency * (BILLOWY ? abs(2.0 * noise - 1.0) : noise);
    }
    return smoothstep(1.0 - coverage, 1.0, sum);
}

void main() {
    vec2 point = ray.xy / max(ray.z, 0.02);
    float opacity = cloud(point);
    float lit = SELF_SHADOW ? exp2(-3.0 * cloud(point + 0.05 * toSun)) : 1.0 - 0.5 * opacity;
    result = vec4(sunColor * lit, opacity * smoothstep(0.0, 0.15, normalize(ray).z));
}
