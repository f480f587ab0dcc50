#version 450
// Displaces a terrain patch by a height map and octaves of tiling detail.

layout(constant_id = 0) const int DETAIL_OCTAVES = 2;
layout(constant_id = 1) const bool RIDGED = false;
layout(constant_id = 2) const bool CURVED_HORIZON = false;
layout(quads, fractional_even_spacing, ccw) in;

layout(binding = 1) uniform Terrain { mat4 worldToClip; vec3 eye; float mapScale; float maxHeight; float planetRadius; };
layout(binding = 2) uniform sampler2D heightMap;
layout(binding = 3) uniform sampler2D detailMap;

layout(location = 0) in vec3 patchCorners[];
layout(location = 0) out vec3 position;

void main() {
    vec3 point = mix(mix(patchCorners[0], patchCorners[1], gl_TessCoord.x),
                     mix(patchCorners[3], patchCorners[2], gl_TessCoord.x), gl_TessCoord.y);
    vec2 uv = mapScale * point.xy;
    float height = textureLod(heightMap, uv, 0.0).r;
    for (int octave = 0; octave < DETAIL_OCTAVES; octave++) {
        float frequency = float(16 << octave);
        float detail = 2.0 * textureLod(detailMap, frequency * uv, 0.0).r - 1.0;
        height += (RIDGED ? 1.0 - 2.0 * abs(detail) : detail) / frequency;
    }
    point.z += maxHeight * height;
    if (CURVED_HORIZON) {
        point.z -= 0.5 * dot(point.xy - eye.xy, point.xy - eye.xy) / planetRadius;
    }
    position = point;
    gl_Position = worldToClip * vec4(point, 1.0);
}
