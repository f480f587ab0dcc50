#version 450
// Depth-aware blur of one row. Each texel is fetched once into shared memory, with an apron on both sides.

layout(constant_id = 0) const uint RADIUS = 4;
layout(constant_id = 1) const bool COMPARE_VALUES = false;
layout(local_size_x = 64, local_size_x_id = 2) in;

layout(binding = 0) uniform sampler2D values;
layout(binding = 1) uniform sampler2D depths;
layout(binding = 2, r16f) uniform writeonly image2D blurred;
layout(push_constant) uniform Edges { float depthSharpness; float valueSharpness; };

const uint MAX_SPAN = 256 + 2 * 32;
shared float rowValue[MAX_SPAN];
shared float rowDepth[MAX_SPAN];

void main() {
    uint lane = gl_LocalInvocationID.x;
    ivec2 start = ivec2(gl_WorkGroupID.x * gl_WorkGroupSize.x - RADIUS, gl_WorkGroupID.y);
    int lastColumn = textureSize(values, 0).x - 1;
    for (uint i = lane; i < gl_WorkGroupSize.x + 2 * RADIUS; i += gl_WorkGroupSize.x) {
        ivec2 texel = ivec2(clamp(start.x + int(i), 0, lastColumn), start.y);
        rowValue[i] = texelFetch(values, texel, 0).r;
        rowDepth[i] = texelFetch(depths, texel, 0).r;
    }
    barrier();

    float value = rowValue[lane + RADIUS];
    float depth = rowDepth[lane + RADIUS];
    float sum = 0.0;
    float total = 0.0;
    for (uint tap = 0; tap <= 2 * RADIUS; tap++) {
        float along = (float(tap) - float(RADIUS)) / float(RADIUS);
        float penalty = 2.0 * along * along + depthSharpness * abs(rowDepth[lane + tap] - depth) / depth;
        if (COMPARE_VALUES) {
            float difference = rowValue[lane + tap] - value;
            penalty += valueSharpness * difference * difference;
        }
        float weight = exp2(-penalty);
        sum += weight * rowValue[lane + tap];
        total += weight;
    }
    imageStore(blurred, ivec2(gl_GlobalInvocationID.xy), vec4(sum / total));
}
