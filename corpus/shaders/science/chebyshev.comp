#version 450
// Evaluates a Chebyshev series by Clenshaw's recurrence, as an ephemeris does for each axis. The loop counts down.
#include "precision.glsl"

layout(constant_id = 0) const int DEGREE = 8;
layout(constant_id = 1) const int AXES = 1;
layout(constant_id = 2) const bool DERIVATIVE = false;
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Series { real coefficients[]; };
layout(binding = 1) readonly buffer Times { real times[]; };
layout(binding = 2) writeonly buffer States { real2 valueAndRate[]; };

void main() {
    uint index = gl_GlobalInvocationID.x;
    real x = times[index];
    for (int axis = 0; axis < AXES; axis++) {
        int first = axis * (DEGREE + 1);
        real2 next = real2(0.0);
        real2 afterNext = real2(0.0);
        for (int k = DEGREE; k >= 1; k--) {
            real2 term = 2.0 * x * next - afterNext + real2(coefficients[first + k], 2.0 * next.x);
            afterNext = next;
            next = term;
        }
        real2 state = x * next - afterNext + real2(coefficients[first], next.x);
        valueAndRate[index * AXES + axis] = real2(state.x, DERIVATIVE ? state.y : 0.0);
    }
}
