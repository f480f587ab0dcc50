#version 450
// Deferred shading from a cluster's light mask: an outer counted loop over words, an inner one over their set bits.
#include "brdf.glsl"

layout(constant_id = 0) const uint MASK_WORDS = 2;
layout(constant_id = 1) const bool SPOT_LIGHTS = false;
layout(constant_id = 2) const bool SHADOWS = false;
layout(constant_id = 3) const bool SUN = false;

layout(binding = 0) uniform View {
    mat4 clipToWorld;
    vec3 eye;
    float sliceScale;
    uvec3 grid;
    float sliceBias;
    vec3 toSun;
    vec3 sunColor;
};
layout(binding = 1) readonly buffer Lights { Light lights[]; };
layout(binding = 2) readonly buffer Clusters { uint masks[]; };
layout(binding = 3) uniform sampler2D albedoAndMetallic;
layout(binding = 4) uniform sampler2D normalAndRoughness;
layout(binding = 5) uniform sampler2D depths;
layout(binding = 6) uniform samplerCubeArrayShadow shadowMaps;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

Surface readSurface(ivec2 pixel) {
    vec4 material = texelFetch(albedoAndMetallic, pixel, 0);
    vec4 shape = texelFetch(normalAndRoughness, pixel, 0);
    vec4 world = clipToWorld * vec4(2.0 * uv - 1.0, texelFetch(depths, pixel, 0).r, 1.0);
    vec3 position = world.xyz / world.w;
    return Surface(position, normalize(2.0 * shape.xyz - 1.0), normalize(eye - position), material.rgb, material.a, shape.a);
}

void main() {
    Surface surface = readSurface(ivec2(gl_FragCoord.xy));
    float slice = log2(distance(eye, surface.position)) * sliceScale + sliceBias;
    uvec3 cell = min(uvec3(uv * vec2(grid.xy), max(slice, 0.0)), grid - 1);
    uint first = ((cell.z * grid.y + cell.y) * grid.x + cell.x) * MASK_WORDS;

    vec3 color = SUN ? sunColor * reflected(surface, toSun) : vec3(0.0);
    for (uint word = 0; word < MASK_WORDS; word++) {
        for (uint mask = masks[first + word]; mask != 0; mask &= mask - 1) {
            Light light = lights[32 * word + findLSB(mask)];
            float lit = SPOT_LIGHTS ? spotCone(light, surface.position) : 1.0;
            if (lit == 0.0) {
                continue;
            }
            if (SHADOWS && light.shadowLayer >= 0.0) {
                vec3 ray = surface.position - light.position;
                lit *= texture(shadowMaps, vec4(ray, light.shadowLayer), length(ray) / light.range);
            }
            color += lit * pointLight(surface, light);
        }
    }
    result = vec4(color, 1.0);
}
