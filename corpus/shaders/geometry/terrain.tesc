#version 450
// Tessellates each edge of a terrain patch by its size on screen, and drops patches outside the view.

layout(constant_id = 0) const int CULLING_PLANES = 0;
layout(constant_id = 1) const bool POWER_OF_TWO = false;
layout(vertices = 4) out;

layout(binding = 0) uniform View { vec4 planes[6]; vec3 eye; float detail; float maxHeight; };

layout(location = 0) in vec3 corners[];
layout(location = 0) out vec3 patchCorners[];

float edgeLevel(vec3 a, vec3 b) {
    float level = clamp(detail * distance(a, b) / distance(eye, 0.5 * (a + b)), 1.0, 64.0);
    return POWER_OF_TWO ? exp2(ceil(log2(level))) : level;
}

bool visible() {
    vec4 center = vec4(0.5 * (corners[0] + corners[2]), 1.0);
    float radius = 0.5 * distance(corners[0], corners[2]) + maxHeight;
    for (int i = 0; i < CULLING_PLANES; i++) {
        if (dot(planes[i], center) < -radius) {
            return false;
        }
    }
    return true;
}

void main() {
    patchCorners[gl_InvocationID] = corners[gl_InvocationID];
    if (gl_InvocationID != 0) {
        return;
    }
    float keep = float(visible());
    float levels[4];
    for (int edge = 0; edge < 4; edge++) {
        levels[edge] = keep * edgeLevel(corners[(edge + 3) % 4], corners[edge]);
        gl_TessLevelOuter[edge] = levels[edge];
    }
    gl_TessLevelInner[0] = max(levels[1], levels[3]);
    gl_TessLevelInner[1] = max(levels[0], levels[2]);
}
