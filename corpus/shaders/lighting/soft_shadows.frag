#version 450
// Percentage-closer soft shadows: the mean depth of the blockers sets the width of the filter.
#include "sampling.glsl"

layout(constant_id = 0) const int BLOCKER_TAPS = 8;
layout(constant_id = 1) const int FILTER_TAPS = 16;
layout(constant_id = 2) const bool ROTATE = false;

layout(binding = 0) uniform sampler2D shadowDepths;
layout(binding = 1) uniform sampler2DShadow shadowMap;
layout(push_constant) uniform Emitter { float searchRadius; float lightSize; };

layout(location = 0) in vec4 shadowPosition;
layout(location = 0) out float lit;

void main() {
    vec3 receiver = shadowPosition.xyz / shadowPosition.w;
    mat2 rotation = ROTATE ? pixelRotation(gl_FragCoord.xy) : mat2(1.0);

    float depthSum = 0.0;
    float blockers = 0.0;
    for (int i = 0; i < BLOCKER_TAPS; i++) {
        float depth = textureLod(shadowDepths, receiver.xy + searchRadius * (rotation * spiralPoint(i, BLOCKER_TAPS)), 0.0).r;
        if (depth < receiver.z) {
            depthSum += depth;
            blockers += 1.0;
        }
    }
    if (blockers == 0.0) {
        lit = 1.0;
        return;
    }

    float penumbra = lightSize * (receiver.z * blockers / depthSum - 1.0);
    float sum = 0.0;
    for (int i = 0; i < FILTER_TAPS; i++) {
        sum += textureLod(shadowMap, vec3(receiver.xy + penumbra * (rotation * spiralPoint(i, FILTER_TAPS)), receiver.z), 0.0);
    }
    lit = sum / float(FILTER_TAPS);
}
