#version 450
// Sphere tracing of blended balls above a floor. The scene's own loop sits inside each of the other loops.

layout(constant_id = 0) const int STEPS = 64;
layout(constant_id = 1) const int BALLS = 2;
layout(constant_id = 2) const int SHADOW_STEPS = 0;
layout(constant_id = 3) const int OCCLUSION_TAPS = 0;

layout(binding = 0) uniform Scene { vec4 balls[8]; vec3 eye; float smoothness; vec3 toSun; float far; };

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 result;

float scene(vec3 point) {
    float nearest = point.z;
    for (int i = 0; i < BALLS; i++) {
        float ball = distance(point, balls[i].xyz) - balls[i].w;
        float overlap = max(smoothness - abs(nearest - ball), 0.0);
        nearest = min(nearest, ball) - 0.25 * overlap * overlap / smoothness;
    }
    return nearest;
}

float softShadow(vec3 point) {
    float lit = 1.0;
    float along = 0.05;
    for (int i = 0; i < SHADOW_STEPS && lit > 0.01; i++) {
        float clearance = scene(point + along * toSun);
        lit = min(lit, 8.0 * clearance / along);
        along += max(clearance, 0.02);
    }
    return max(lit, 0.0);
}

void main() {
    vec3 direction = normalize(ray);
    float along = 0.0;
    for (int i = 0; i < STEPS; i++) {
        float clearance = scene(eye + along * direction);
        if (clearance < 1e-3 * along || along > far) {
            break;
        }
        along += clearance;
    }
    if (along > far) {
        discard;
    }

    vec3 point = eye + along * direction;
    vec2 nudge = vec2(1e-3, 0.0);
    vec3 normal = normalize(vec3(scene(point + nudge.xyy), scene(point + nudge.yxy), scene(point + nudge.yyx)) - scene(point));
    float ambient = 0.2;
    for (int i = 1; i <= OCCLUSION_TAPS; i++) {
        float height = 0.1 * float(i);
        ambient -= (height - scene(point + height * normal)) / float(2 << i);
    }
    result = vec4(vec3(max(ambient, 0.0) + max(dot(normal, toSun), 0.0) * softShadow(point)), 1.0);
}
