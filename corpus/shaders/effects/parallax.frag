#version 450
// Parallax occlusion mapping: steps down through a height field until the ray is below it.

layout(constant_id = 0) const int LAYERS = 16;
layout(constant_id = 1) const int SHADOW_LAYERS = 0;
layout(constant_id = 2) const bool INTERPOLATE = false;
layout(constant_id = 3) const bool CLIP_SILHOUETTE = false;

layout(binding = 0) uniform sampler2D depthMap;
layout(binding = 1) uniform sampler2D albedoMap;
layout(push_constant) uniform Relief { float depthScale; };

layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 toEye;
layout(location = 2) in vec3 toLight;
layout(location = 0) out vec4 result;

float gapAbove(vec3 point) {
    return textureLod(depthMap, point.xy, 0.0).r - point.z;
}

void main() {
    vec3 stride = vec3(-depthScale * toEye.xy / toEye.z, 1.0) / float(LAYERS);
    vec3 point = vec3(uv, 0.0);
    float gap = gapAbove(point);
    float lastGap = gap;
    int layer = 0;
    while (true) {
        if (gap <= 0.0 || layer == LAYERS) {
            break;
        }
        point += stride;
        lastGap = gap;
        gap = gapAbove(point);
        layer++;
    }
    if (INTERPOLATE) {
        point += stride * gap / max(lastGap - gap, 1e-4);
    }
    vec3 albedo = textureGrad(albedoMap, point.xy, dFdx(uv), dFdy(uv)).rgb;
    if (CLIP_SILHOUETTE && point.xy != clamp(point.xy, 0.0, 1.0)) {
        discard;
    }

    float shadow = 0.0;
    vec3 upward = vec3(depthScale * toLight.xy / toLight.z, -1.0) * point.z;
    for (int i = SHADOW_LAYERS; i > 0; i--) {
        float along = float(i) / float(SHADOW_LAYERS + 1);
        shadow = max(shadow, -gapAbove(point + along * upward) * 8.0 * (1.0 - along));
    }
    result = vec4(albedo * max(1.0 - shadow, 0.0), 1.0);
}
