#version 450
// Blends a frame with its reprojected history, which is first limited to the colours around the pixel.
#include "color.glsl"

layout(constant_id = 0) const int REACH = 1;
layout(constant_id = 1) const bool CROSS_ONLY = false;
layout(constant_id = 2) const bool VARIANCE_CLIP = false;
layout(constant_id = 3) const bool YCOCG = false;
layout(constant_id = 4) const bool DILATE_VELOCITY = false;
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D current;
layout(binding = 1) uniform sampler2D history;
layout(binding = 2) uniform sampler2D velocityAndDepth;
layout(binding = 3, rgba16f) uniform writeonly image2D resolved;
layout(push_constant) uniform Blend { vec2 texelSize; float feedback; float deviations; };

vec3 encode(vec3 rgb) {
    return YCOCG ? rgbToYCoCg(rgb) : rgb;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    vec3 color = encode(texelFetch(current, pixel, 0).rgb);
    vec3 nearest = texelFetch(velocityAndDepth, pixel, 0).xyz;
    vec3 low = color;
    vec3 high = color;
    vec3 sum = color;
    vec3 squares = color * color;
    float count = 1.0;
    for (int y = -REACH; y <= REACH; y++) {
        for (int x = -REACH; x <= REACH; x++) {
            if ((x == 0 && y == 0) || (CROSS_ONLY && x != 0 && y != 0)) {
                continue;
            }
            vec3 neighbor = encode(texelFetch(current, pixel + ivec2(x, y), 0).rgb);
            low = min(low, neighbor);
            high = max(high, neighbor);
            sum += neighbor;
            squares += neighbor * neighbor;
            count += 1.0;
            if (DILATE_VELOCITY) {
                vec3 other = texelFetch(velocityAndDepth, pixel + ivec2(x, y), 0).xyz;
                nearest = other.z < nearest.z ? other : nearest;
            }
        }
    }
    if (VARIANCE_CLIP) {
        vec3 mean = sum / count;
        vec3 spread = deviations * sqrt(max(squares / count - mean * mean, 0.0));
        low = mean - spread;
        high = mean + spread;
    }
    vec3 past = encode(textureLod(history, (vec2(pixel) + 0.5) * texelSize - nearest.xy, 0.0).rgb);
    vec3 blended = mix(color, clamp(past, low, high), feedback);
    imageStore(resolved, pixel, vec4(YCOCG ? yCoCgToRgb(blended) : blended, 1.0));
}
