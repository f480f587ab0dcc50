#version 450
// Smooths an edge by walking along it both ways until the contrast ends: a counted loop with an early exit.
#include "color.glsl"

layout(constant_id = 0) const int SEARCH_STEPS = 8;
layout(constant_id = 1) const bool LUMA_IN_ALPHA = false;
layout(constant_id = 2) const bool ACCELERATE = false;

layout(binding = 0) uniform sampler2D scene;
layout(push_constant) uniform Edges { vec2 texelSize; float threshold; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

float luma(vec2 position) {
    vec4 texel = textureLod(scene, position, 0.0);
    return LUMA_IN_ALPHA ? texel.a : luminance(texel.rgb);
}

float edgeLength(vec2 start, vec2 direction, float edgeLuma, float tolerance) {
    float walked = 0.0;
    for (int i = 0; i < SEARCH_STEPS; i++) {
        walked += ACCELERATE ? 1.0 + float(i / 2) : 1.0;
        if (abs(luma(start + walked * direction) - edgeLuma) > tolerance) {
            break;
        }
    }
    return walked;
}

void main() {
    float center = luma(uv);
    vec2 before = vec2(luma(uv - vec2(texelSize.x, 0.0)), luma(uv - vec2(0.0, texelSize.y))) - center;
    vec2 after = vec2(luma(uv + vec2(texelSize.x, 0.0)), luma(uv + vec2(0.0, texelSize.y))) - center;
    vec2 contrast = max(abs(before), abs(after));
    vec2 position = uv;
    if (max(contrast.x, contrast.y) > threshold) {
        vec2 axis = contrast.x > contrast.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        bool backward = abs(dot(before, axis)) > abs(dot(after, axis));
        float rise = dot(backward ? before : after, axis);
        vec2 across = (backward ? -axis : axis) * texelSize;
        vec2 along = axis.yx * texelSize;
        float ahead = edgeLength(uv + 0.5 * across, along, center + 0.5 * rise, 0.25 * abs(rise));
        float behind = edgeLength(uv + 0.5 * across, -along, center + 0.5 * rise, 0.25 * abs(rise));
        position += across * (0.5 - min(ahead, behind) / (ahead + behind));
    }
    result = textureLod(scene, position, 0.0);
}
