#version 450
// One direction of a separable Gaussian blur. The weights fold to constants once the loop is unrolled.

layout(constant_id = 0) const int RADIUS = 4;
layout(constant_id = 1) const bool VERTICAL = false;
layout(constant_id = 2) const bool PREMULTIPLY = false;

layout(binding = 0) uniform sampler2D source;
layout(push_constant) uniform Blur { vec2 texelSize; };

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

void main() {
    vec2 stride = VERTICAL ? vec2(0.0, texelSize.y) : vec2(texelSize.x, 0.0);
    float sigma = 0.5 * float(RADIUS);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int i = -RADIUS; i <= RADIUS; i++) {
        float weight = exp(-float(i * i) / (2.0 * sigma * sigma));
        vec4 texel = textureLod(source, uv + float(i) * stride, 0.0);
        if (PREMULTIPLY) {
            texel.rgb *= texel.a;
        }
        sum += weight * texel;
        total += weight;
    }
    result = sum / total;
}
