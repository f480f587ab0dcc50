// A metallic-roughness surface under the GGX microfacet model.

const float PI = 3.14159265;

struct Surface {
    vec3 position;
    vec3 normal;
    vec3 toEye;
    vec3 albedo;
    float metallic;
    float roughness;
};

struct Light {
    vec3 position;
    float range;
    vec3 color;
    float coneCosine;
    vec3 direction;
    float shadowLayer;
};

float ggx(float normalDotHalf, float alpha) {
    float spread = normalDotHalf * normalDotHalf * (alpha * alpha - 1.0) + 1.0;
    return alpha * alpha / (PI * spread * spread);
}

// Smith's masking term, with the BRDF's denominator folded in.
float visibility(float normalDotLight, float normalDotEye, float alpha) {
    return 0.5 / max(mix(2.0 * normalDotLight * normalDotEye, normalDotLight + normalDotEye, alpha), 1e-4);
}

vec3 fresnel(vec3 headOn, float cosine) {
    return headOn + (1.0 - headOn) * pow(1.0 - cosine, 5.0);
}

vec3 reflected(Surface surface, vec3 toLight) {
    vec3 halfway = normalize(toLight + surface.toEye);
    float normalDotLight = max(dot(surface.normal, toLight), 0.0);
    float normalDotEye = abs(dot(surface.normal, surface.toEye));
    float alpha = surface.roughness * surface.roughness;
    vec3 specular = fresnel(mix(vec3(0.04), surface.albedo, surface.metallic), max(dot(halfway, toLight), 0.0))
                  * ggx(max(dot(surface.normal, halfway), 0.0), alpha)
                  * visibility(normalDotLight, normalDotEye, alpha);
    return (surface.albedo * (1.0 - surface.metallic) / PI + specular) * normalDotLight;
}

// Inverse-square falloff, windowed to reach zero at the light's range.
vec3 pointLight(Surface surface, Light light) {
    vec3 offset = light.position - surface.position;
    float squared = dot(offset, offset);
    float window = clamp(1.0 - squared / (light.range * light.range), 0.0, 1.0);
    return light.color * reflected(surface, offset * inversesqrt(squared)) * window * window / (squared + 0.01);
}

float spotCone(Light light, vec3 position) {
    return smoothstep(light.coneCosine, 1.0, dot(normalize(position - light.position), light.direction));
}
