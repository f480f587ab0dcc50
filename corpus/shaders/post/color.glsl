// Colour helpers shared by the post-processing chain.

float luminance(vec3 color) {
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

vec3 linearToSrgb(vec3 color) {
    vec3 curve = 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055;
    return mix(curve, 12.92 * color, lessThan(color, vec3(0.0031308)));
}

vec3 rgbToYCoCg(vec3 c) {
    return vec3(0.25 * c.r + 0.5 * c.g + 0.25 * c.b, 0.5 * (c.r - c.b), 0.5 * c.g - 0.25 * (c.r + c.b));
}

vec3 yCoCgToRgb(vec3 c) {
    return vec3(c.x + c.y - c.z, c.x + c.z, c.x - c.y - c.z);
}

// White noise in [0, 1) that is stable for a pixel.
float pixelNoise(uvec2 pixel) {
    uint state = pixel.x * 0x9e3779b9u ^ pixel.y * 0x85ebca6bu;
    state = (state ^ (state >> 15)) * 0x2c1b3c6du;
    return float(state >> 8) / 16777216.0;
}
