#version 450
// The sun's shadow mask: picks the first cascade that holds the pixel, then filters a square of comparisons.

layout(constant_id = 0) const int CASCADES = 4;
layout(constant_id = 1) const int KERNEL = 3;
layout(constant_id = 2) const bool TENT = false;
layout(constant_id = 3) const bool FADE_OUT = false;

layout(binding = 0) uniform Sun { mat4 worldToCascade[4]; float texelSize; float bias; float fadeStart; float fadeEnd; };
layout(binding = 1) uniform sampler2DArrayShadow shadowMap;

layout(location = 0) in vec4 positionAndDepth;
layout(location = 0) out float lit;

void main() {
    vec3 coordinate = vec3(0.0);
    int cascade = 0;
    for (; cascade < CASCADES; cascade++) {
        coordinate = (worldToCascade[cascade] * vec4(positionAndDepth.xyz, 1.0)).xyz;
        if (all(lessThan(abs(coordinate - 0.5), vec3(0.49)))) {
            break;
        }
    }

    float sum = 0.0;
    float total = 0.0;
    for (int y = 0; y < KERNEL; y++) {
        for (int x = 0; x < KERNEL; x++) {
            vec2 offset = vec2(x, y) - 0.5 * float(KERNEL - 1);
            vec2 tent = 0.5 * float(KERNEL + 1) - abs(offset);
            float weight = TENT ? tent.x * tent.y : 1.0;
            sum += weight * texture(shadowMap, vec4(coordinate.xy + offset * texelSize, cascade, coordinate.z - bias));
            total += weight;
        }
    }
    lit = cascade == CASCADES ? 1.0 : sum / total;
    if (FADE_OUT) {
        lit = mix(lit, 1.0, smoothstep(fadeStart, fadeEnd, positionAndDepth.w));
    }
}
