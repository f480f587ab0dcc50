#version 450
// Skins packed vertices with dual quaternions, which keep the volume of a twisted limb.

layout(constant_id = 0) const uint INFLUENCES = 4;
layout(constant_id = 1) const uint DIRECTIONS = 1;
layout(constant_id = 2) const bool STOP_AT_ZERO_WEIGHT = false;
layout(local_size_x = 64) in;

struct Joint { vec4 real; vec4 dual; };

layout(binding = 0) readonly buffer Skeleton { Joint joints[]; };
layout(binding = 1) readonly buffer Influences { uint jointAndWeight[]; };
layout(binding = 2) readonly buffer Rest { float rest[]; };
layout(binding = 3) writeonly buffer Posed { float posed[]; };

// A position, then a normal, a tangent and a bitangent as far as the mesh has them.
const uint FLOATS = 3 + 3 * DIRECTIONS;

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

void main() {
    uint vertex = gl_GlobalInvocationID.x;
    Joint blend = Joint(vec4(0.0), vec4(0.0));
    for (uint i = 0; i < INFLUENCES; i++) {
        uint influence = jointAndWeight[vertex * INFLUENCES + i];
        if (STOP_AT_ZERO_WEIGHT && influence >> 16 == 0) {
            break;
        }
        Joint joint = joints[influence & 0xffff];
        // A rotation has two quaternions; the one nearer to the blend takes the short way round.
        float weight = float(influence >> 16) * (dot(blend.real, joint.real) < 0.0 ? -1.0 : 1.0);
        blend.real += weight * joint.real;
        blend.dual += weight * joint.dual;
    }
    float scale = inversesqrt(dot(blend.real, blend.real));
    vec4 real = scale * blend.real;
    vec4 dual = scale * blend.dual;
    vec3 translation = 2.0 * (real.w * dual.xyz - dual.w * real.xyz + cross(real.xyz, dual.xyz));

    for (uint vector = 0; vector <= DIRECTIONS; vector++) {
        uint at = vertex * FLOATS + 3 * vector;
        vec3 moved = rotate(real, vec3(rest[at], rest[at + 1], rest[at + 2])) + (vector == 0 ? translation : vec3(0.0));
        posed[at] = moved.x;
        posed[at + 1] = moved.y;
        posed[at + 2] = moved.z;
    }
}
