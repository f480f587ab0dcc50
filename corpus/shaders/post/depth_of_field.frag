#version 450
// Gathers a bokeh disc along a golden-angle spiral. A tap counts where its own circle of confusion covers this pixel.
#include "color.glsl"

layout(constant_id = 0) const int TAPS = 16;
layout(constant_id = 1) const bool NEAR_FIELD = false;
layout(constant_id = 2) const bool BOOST_HIGHLIGHTS = false;

layout(binding = 0) uniform sampler2D colorAndBlur;
layout(push_constant) uniform Lens { vec2 maxRadius; float highlightGain; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

const float GOLDEN_ANGLE = 2.3999632;

void main() {
    vec4 center = textureLod(colorAndBlur, uv, 0.0);
    vec4 far = vec4(center.rgb, 1.0);
    vec4 near = vec4(0.0);
    for (int i = 0; i < TAPS; i++) {
        float radius = sqrt((float(i) + 0.5) / float(TAPS));
        float angle = GOLDEN_ANGLE * float(i);
        vec4 tap = textureLod(colorAndBlur, uv + radius * vec2(cos(angle), sin(angle)) * maxRadius, 0.0);
        float gain = BOOST_HIGHLIGHTS ? 1.0 + highlightGain * luminance(tap.rgb) : 1.0;
        far += vec4(tap.rgb, 1.0) * gain * smoothstep(radius - 0.1, radius, min(tap.a, center.a));
        if (NEAR_FIELD) {
            near += vec4(tap.rgb, 1.0) * gain * smoothstep(radius - 0.1, radius, -tap.a);
        }
    }
    result = vec4(far.rgb / far.a, 1.0);
    if (NEAR_FIELD) {
        result.rgb = mix(result.rgb, near.rgb / max(near.a, 1e-4), min(1.0, 2.0 * near.a / float(TAPS)));
    }
}
