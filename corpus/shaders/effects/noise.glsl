// Hashes and noise that need no texture.

uint scramble(uint state) {
    state = (state ^ (state >> 16)) * 0x7feb352du;
    state = (state ^ (state >> 15)) * 0x846ca68bu;
    return state ^ (state >> 16);
}

// The next number in [0, 1) of a sequence.
float random(inout uint state) {
    state = scramble(state + 0x9e3779b9u);
    return float(state >> 8) / 16777216.0;
}

float latticeValue(ivec2 point) {
    return float((uint(point.x) * 0x27d4eb2fu ^ uint(point.y) * 0x165667b1u) * 0x846ca68bu >> 8) / 16777216.0;
}

float valueNoise(vec2 point) {
    ivec2 cell = ivec2(floor(point));
    vec2 blend = smoothstep(0.0, 1.0, fract(point));
    return mix(mix(latticeValue(cell), latticeValue(cell + ivec2(1, 0)), blend.x),
               mix(latticeValue(cell + ivec2(0, 1)), latticeValue(cell + 1), blend.x), blend.y);
}
