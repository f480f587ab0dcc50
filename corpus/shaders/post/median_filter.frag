#version 450
// Removes speckles with a partial selection sort. The window stays in registers only if every loop is unrolled.

layout(constant_id = 0) const int WIDTH = 3;
layout(constant_id = 1) const int HEIGHT = 3;
layout(constant_id = 2) const bool ONLY_OUTLIERS = false;

layout(binding = 0) uniform sampler2D source;
layout(push_constant) uniform Speckles { float tolerance; };

layout(location = 0) out float result;

const int COUNT = WIDTH * HEIGHT;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float window[COUNT];
    for (int i = 0; i < COUNT; i++) {
        window[i] = texelFetch(source, pixel + ivec2(i % WIDTH - WIDTH / 2, i / WIDTH - HEIGHT / 2), 0).r;
    }
    float center = window[COUNT / 2];
    for (int sorted = 0; sorted <= COUNT / 2; sorted++) {
        for (int i = 0; i < COUNT; i++) {
            if (i > sorted) {
                float least = min(window[sorted], window[i]);
                window[i] = max(window[sorted], window[i]);
                window[sorted] = least;
            }
        }
    }
    result = ONLY_OUTLIERS && abs(center - window[COUNT / 2]) < tolerance ? center : window[COUNT / 2];
}
