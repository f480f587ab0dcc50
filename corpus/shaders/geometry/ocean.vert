#version 450
// A sum of Gerstner waves. Each wave's direction and length follow from its index.

layout(constant_id = 0) const int WAVES = 8;
layout(constant_id = 1) const bool CHOPPY = false;
layout(constant_id = 2) const bool CALM_WITH_DISTANCE = false;

layout(binding = 0) uniform Sea { mat4 worldToClip; vec2 eye; float time; float steepness; };

layout(location = 0) in vec2 gridPoint;
layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;

const float GRAVITY = 9.81;

void main() {
    float range = distance(eye, gridPoint);
    vec3 point = vec3(gridPoint, 0.0);
    vec3 tilt = vec3(0.0, 0.0, 1.0);
    for (int i = 0; i < WAVES; i++) {
        float heading = 0.9 * sin(2.4 * float(i));
        vec2 direction = vec2(cos(heading), sin(heading));
        float waveNumber = 0.05 * pow(1.25, float(i));
        float slope = steepness / float(WAVES);
        if (CALM_WITH_DISTANCE) {
            slope *= clamp(2.0 - 0.005 * waveNumber * range, 0.0, 1.0);
        }
        float phase = waveNumber * dot(direction, gridPoint) - sqrt(GRAVITY * waveNumber) * time;
        point.z += slope / waveNumber * sin(phase);
        tilt.xy -= slope * cos(phase) * direction;
        if (CHOPPY) {
            point.xy += slope / waveNumber * cos(phase) * direction;
            tilt.z -= slope * sin(phase);
        }
    }
    position = point;
    normal = normalize(tilt);
    gl_Position = worldToClip * vec4(point, 1.0);
}
