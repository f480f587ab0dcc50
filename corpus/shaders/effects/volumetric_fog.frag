#version 450
// Marches from the eye to the scene through height fog, gathering the sunlight that it scatters.
#include "noise.glsl"

layout(constant_id = 0) const int STEPS = 16;
layout(constant_id = 1) const bool SHADOWED = false;
layout(constant_id = 2) const bool WISPS = false;
layout(constant_id = 3) const bool STOP_WHEN_OPAQUE = false;

layout(binding = 0) uniform Fog {
    mat4 worldToShadow;
    vec3 eye;
    float density;
    vec3 toSun;
    float heightFalloff;
    vec3 sunColor;
    float anisotropy;
};
layout(binding = 1) uniform sampler2D linearDepths;
layout(binding = 2) uniform sampler2DShadow shadowMap;
layout(binding = 3) uniform sampler3D wisps;

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 result;

float henyeyGreenstein(float cosine) {
    float g = anisotropy;
    return (1.0 - g * g) / (12.566371 * pow(1.0 + g * g - 2.0 * g * cosine, 1.5));
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 stride = ray * texelFetch(linearDepths, pixel, 0).r / float(STEPS);
    vec3 point = eye + latticeValue(pixel) * stride;
    float scattered = 0.0;
    float transmittance = 1.0;
    for (int i = 0; i < STEPS; i++, point += stride) {
        float thickness = density * length(stride) * exp2(-heightFalloff * point.z);
        if (WISPS) {
            thickness *= textureLod(wisps, 0.05 * point, 0.0).r;
        }
        float lit = SHADOWED ? textureLod(shadowMap, (worldToShadow * vec4(point, 1.0)).xyz, 0.0) : 1.0;
        float passed = exp(-thickness);
        scattered += lit * transmittance * (1.0 - passed);
        transmittance *= passed;
        if (STOP_WHEN_OPAQUE && transmittance < 0.01) {
            break;
        }
    }
    result = vec4(sunColor * scattered * henyeyGreenstein(dot(normalize(ray), toSun)), transmittance);
}
