#version 450
// Instanced plants that sway in gusts and bend away from the characters walking through them.

layout(constant_id = 0) const int GUSTS = 2;
layout(constant_id = 1) const int WALKERS = 0;
layout(constant_id = 2) const bool LEAF_FLUTTER = false;
layout(constant_id = 3) const bool SHRINK_WITH_DISTANCE = false;

struct Plant { vec3 root; float scale; vec2 facing; float stiffness; float phase; };

layout(binding = 0) uniform Field { mat4 worldToClip; vec3 eye; float time; vec2 wind; float drawDistance; vec4 walkers[8]; };
layout(binding = 1) readonly buffer Plants { Plant plants[]; };

layout(location = 0) in vec3 localPosition;
layout(location = 1) in vec3 localNormal;
layout(location = 2) in vec3 uvAndFlutter;
layout(location = 0) out vec2 uv;

void main() {
    Plant plant = plants[gl_InstanceIndex];
    vec3 local = localPosition;
    if (LEAF_FLUTTER) {
        local += localNormal * uvAndFlutter.z * sin(9.0 * time + plant.phase + dot(localPosition, vec3(7.0)));
    }
    float scale = plant.scale;
    if (SHRINK_WITH_DISTANCE) {
        scale *= 1.0 - smoothstep(0.8, 1.0, distance(eye, plant.root) / drawDistance);
    }
    local = scale * vec3(mat2(plant.facing, -plant.facing.y, plant.facing.x) * local.xy, local.z);

    vec2 push = vec2(0.0);
    for (int frequency = 1; frequency < 1 << GUSTS; frequency *= 2) {
        push += wind * sin(float(frequency) * (time - 0.1 * dot(wind, plant.root.xy)) + plant.phase) / float(frequency);
    }
    for (int i = 0; i < WALKERS; i++) {
        vec3 away = plant.root - walkers[i].xyz;
        push += away.xy * max(walkers[i].w / length(away) - 1.0, 0.0);
    }
    vec3 bent = local + vec3(push * local.z * local.z / plant.stiffness, 0.0);
    gl_Position = worldToClip * vec4(plant.root + bent * length(local) / max(length(bent), 1e-4), 1.0);
    uv = uvAndFlutter.xy;
}
