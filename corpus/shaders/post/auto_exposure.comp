#version 450
// Averages a luminance histogram with a tree reduction, and eases the exposure towards it.

layout(constant_id = 0) const uint BINS_PER_THREAD = 1;
layout(constant_id = 1) const bool IGNORE_BLACK = false;
layout(local_size_x = 64, local_size_x_id = 2) in;

layout(binding = 0) buffer Histogram { uint bins[]; };
layout(binding = 1) buffer Exposure { float minLog; float logRange; float adaptation; float exposure; };

shared uint weighted[gl_WorkGroupSize.x];
shared uint counted[gl_WorkGroupSize.x];

void main() {
    uint lane = gl_LocalInvocationID.x;
    uint weight = 0;
    uint pixels = 0;
    for (uint i = 0; i < BINS_PER_THREAD; i++) {
        uint bin = lane * BINS_PER_THREAD + i;
        uint count = IGNORE_BLACK && bin == 0 ? 0 : bins[bin];
        weight += count * bin;
        pixels += count;
        bins[bin] = 0;
    }
    weighted[lane] = weight;
    counted[lane] = pixels;
    barrier();

    for (uint stride = gl_WorkGroupSize.x / 2; stride > 0; stride >>= 1) {
        if (lane < stride) {
            weighted[lane] += weighted[lane + stride];
            counted[lane] += counted[lane + stride];
        }
        barrier();
    }

    if (lane == 0) {
        float meanBin = float(weighted[0]) / float(max(counted[0], 1));
        float meanLog = minLog + logRange * meanBin / float(gl_WorkGroupSize.x * BINS_PER_THREAD);
        exposure = mix(exposure, 0.18 * exp2(-meanLog), adaptation);
    }
}
