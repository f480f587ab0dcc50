#version 450
// Escape times of z^n + c. A deep zoom needs doubles.
#include "precision.glsl"

layout(constant_id = 0) const int ITERATIONS = 32;
layout(constant_id = 1) const int POWER = 2;
layout(constant_id = 2) const bool JULIA = false;

layout(binding = 0) uniform Window { real2 center; real2 seed; real pixelSize; };
layout(binding = 1) uniform sampler1D palette;

layout(location = 0) out vec4 result;

real2 multiply(real2 a, real2 b) {
    return real2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

void main() {
    real2 z = center + pixelSize * real2(gl_FragCoord.xy);
    real2 c = JULIA ? seed : z;
    int count = 0;
    for (; count < ITERATIONS && dot(z, z) < 256.0; count++) {
        real2 raised = z;
        for (int i = 1; i < POWER; i++) {
            raised = multiply(raised, z);
        }
        z = raised + c;
    }
    float smoothed = float(count) - log2(log2(max(float(dot(z, z)), 2.0))) / log2(float(POWER));
    result = count == ITERATIONS ? vec4(0.0) : textureLod(palette, smoothed / float(ITERATIONS), 0.0);
}
