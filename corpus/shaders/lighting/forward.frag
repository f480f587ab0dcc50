#version 450
// The forward-shaded material. Defines choose its textures, which change the interface; constants choose the rest.
#include "brdf.glsl"

layout(constant_id = 0) const int LIGHTS = 1;
layout(constant_id = 1) const bool ALPHA_TEST = false;
layout(constant_id = 2) const bool FOG = false;

layout(set = 0, binding = 0) uniform Frame {
    vec3 eye;
    float fogDensity;
    vec3 fogColor;
    vec3 ambient;
    Light lights[16];
};
layout(set = 1, binding = 0) uniform Material { vec4 tint; float metallic; float roughness; float cutoff; };
layout(set = 1, binding = 1) uniform sampler2D albedoMap;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 result;

#ifdef NORMAL_MAP
layout(set = 1, binding = 2) uniform sampler2D normalMap;
layout(location = 3) in vec4 tangent;
#endif
#ifdef LIGHT_MAP
layout(set = 1, binding = 3) uniform sampler2D lightMap;
layout(location = 4) in vec2 lightMapUv;
#endif

vec3 shadingNormal() {
#ifdef NORMAL_MAP
    vec2 slope = 2.0 * texture(normalMap, uv).xy - 1.0;
    mat3 frame = mat3(tangent.xyz, tangent.w * cross(normal, tangent.xyz), normal);
    return normalize(frame * vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0))));
#else
    return normalize(normal);
#endif
}

void main() {
    vec4 albedo = tint * texture(albedoMap, uv);
    Surface surface = Surface(position, shadingNormal(), normalize(eye - position), albedo.rgb, metallic, roughness);
#ifdef LIGHT_MAP
    vec3 color = albedo.rgb * texture(lightMap, lightMapUv).rgb;
#else
    vec3 color = albedo.rgb * ambient;
#endif
    if (ALPHA_TEST && albedo.a < cutoff) {
        discard;
    }
    for (int i = 0; i < LIGHTS; i++) {
        color += pointLight(surface, lights[i]);
    }
    if (FOG) {
        color = mix(fogColor, color, exp2(-fogDensity * distance(eye, position)));
    }
    result = vec4(color, albedo.a);
}
