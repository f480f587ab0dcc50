#version 450
// Screen-space reflections: marches until the ray passes behind the depth buffer, then bisects the last step.

layout(constant_id = 0) const int STEPS = 16;
layout(constant_id = 1) const int REFINEMENTS = 4;
layout(constant_id = 2) const bool FADE_AT_BORDER = false;

layout(binding = 0) uniform View { vec2 focalScale; float stepLength; float thickness; };
layout(binding = 1) uniform sampler2D linearDepths;
layout(binding = 2) uniform sampler2D normals;
layout(binding = 3) uniform sampler2D scene;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 result;

vec2 project(vec3 point) {
    return 0.5 * focalScale * point.xy / point.z + 0.5;
}

float behindSurface(vec3 point) {
    return point.z - textureLod(linearDepths, project(point), 0.0).r;
}

void main() {
    vec3 point = vec3((2.0 * uv - 1.0) / focalScale, 1.0) * texture(linearDepths, uv).r;
    vec3 stride = stepLength * reflect(normalize(point), 2.0 * texture(normals, uv).xyz - 1.0);
    int taken = 0;
    float overshoot;
    do {
        point += stride;
        overshoot = behindSurface(point);
    } while (overshoot < 0.0 && ++taken < STEPS);

    if (overshoot < 0.0 || overshoot > thickness) {
        discard;
    }
    for (int i = 0; i < REFINEMENTS; i++) {
        stride *= 0.5;
        point -= sign(overshoot) * stride;
        overshoot = behindSurface(point);
    }
    vec2 hit = project(point);
    vec2 margin = smoothstep(0.0, 0.1, min(hit, 1.0 - hit));
    result = vec4(textureLod(scene, hit, 0.0).rgb, FADE_AT_BORDER ? margin.x * margin.y : 1.0);
}
