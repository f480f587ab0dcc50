// Evenly spread sample points. With a constant index, each of these folds to a constant.

vec2 spiralPoint(int index, int count) {
    float angle = 2.3999632 * float(index);
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

vec2 hammersley(uint index, uint count) {
    return vec2(float(index) / float(count), float(bitfieldReverse(index)) / 4294967296.0);
}

// A rotation that differs between neighbouring pixels, and so turns banding into noise.
mat2 pixelRotation(vec2 pixel) {
    float angle = 6.2831853 * fract(dot(pixel, vec2(0.7548777, 0.5698403)));
    return mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
}

mat3 basisAround(vec3 normal) {
    vec3 tangent = normalize(cross(abs(normal.z) < 0.999 ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0), normal));
    return mat3(tangent, cross(normal, tangent), normal);
}
