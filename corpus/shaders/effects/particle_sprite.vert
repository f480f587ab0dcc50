#version 450
// Expands a particle into a quad, coloured by a gradient over its life.

const int FACING = 0;
const int SPINNING = 1;
const int STRETCHED = 2;

layout(constant_id = 0) const int ALIGNMENT = FACING;
layout(constant_id = 1) const int COLOR_KEYS = 2;
layout(constant_id = 2) const int FLIPBOOK_SIDE = 1;

struct Particle { vec3 position; float life; vec3 velocity; uint seed; };

layout(binding = 0) readonly buffer Particles { Particle particles[]; };
layout(binding = 1) uniform Emitter { mat4 worldToView; mat4 viewToClip; vec4 keyColors[8]; float size; float lifetime; };

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

void main() {
    Particle particle = particles[gl_InstanceIndex];
    float age = clamp(1.0 - particle.life / lifetime, 0.0, 0.999);
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    vec2 axis = vec2(1.0, 0.0);
    vec2 extent = vec2(size);
    switch (ALIGNMENT) {
    case SPINNING:
        float angle = float(particle.seed & 0xff) + 6.2831853 * age;
        axis = vec2(cos(angle), sin(angle));
        break;
    case STRETCHED:
        vec2 motion = (mat3(worldToView) * particle.velocity).xy;
        axis = motion / max(length(motion), 1e-4);
        extent.x *= 1.0 + length(motion);
        break;
    }
    vec4 center = worldToView * vec4(particle.position, 1.0);
    gl_Position = viewToClip * (center + vec4(mat2(axis, -axis.y, axis.x) * (extent * (corner - 0.5)), 0.0, 0.0));

    color = keyColors[0];
    for (int key = 1; key < COLOR_KEYS; key++) {
        color = mix(color, keyColors[key], clamp(age * float(COLOR_KEYS - 1) - float(key - 1), 0.0, 1.0));
    }
    int frame = int(age * float(FLIPBOOK_SIDE * FLIPBOOK_SIDE));
    uv = (corner + vec2(frame % FLIPBOOK_SIDE, frame / FLIPBOOK_SIDE)) / float(FLIPBOOK_SIDE);
}
