#version 450
// Moves particles under gravity and attractors, bounces them off planes, and restarts the dead.
#include "noise.glsl"

layout(constant_id = 0) const int SUBSTEPS = 1;
layout(constant_id = 1) const int ATTRACTORS = 0;
layout(constant_id = 2) const int PLANES = 0;
layout(constant_id = 3) const bool RESPAWN = false;
layout(local_size_x = 64) in;

struct Particle { vec3 position; float life; vec3 velocity; uint seed; };

layout(binding = 0) buffer Particles { Particle particles[]; };
layout(binding = 1) readonly buffer World {
    vec4 attractors[8];
    vec4 planes[4];
    vec3 gravity;
    float frameTime;
    vec3 emitter;
    float bounciness;
};

void main() {
    Particle particle = particles[gl_GlobalInvocationID.x];
    if (RESPAWN && particle.life <= 0.0) {
        particle.position = emitter;
        for (int axis = 0; axis < 3; axis++) {
            particle.velocity[axis] = 2.0 * random(particle.seed) - 1.0;
        }
        particle.life = 1.0 + random(particle.seed);
    }
    float elapsed = frameTime / float(SUBSTEPS);
    for (int substep = 0; substep < SUBSTEPS; substep++) {
        vec3 acceleration = gravity;
        for (int i = 0; i < ATTRACTORS; i++) {
            vec3 offset = attractors[i].xyz - particle.position;
            acceleration += attractors[i].w * offset / (dot(offset, offset) + 0.1);
        }
        particle.velocity += elapsed * acceleration;
        particle.position += elapsed * particle.velocity;
        for (int i = 0; i < PLANES; i++) {
            float height = dot(planes[i], vec4(particle.position, 1.0));
            if (height >= 0.0) {
                continue;
            }
            particle.position -= height * planes[i].xyz;
            particle.velocity -= (1.0 + bounciness) * min(dot(particle.velocity, planes[i].xyz), 0.0) * planes[i].xyz;
        }
    }
    particle.life -= frameTime;
    particles[gl_GlobalInvocationID.x] = particle;
}
