// Lighting and the two images' formats, the same for terrain and cubes.
#include "lib/camera.glsl"
#include "lib/shared.h"
#include "render/draw_shared.h"

layout(std140, binding = PARAMS_BINDING) uniform Params { DrawParams params; };
layout(binding = DRAW_SHADOWS) uniform sampler2D shadow_map;

// In texels of a shadow map: how far a point is lifted off its face, so that the face does not shadow itself.
const float SHADOW_LIFT = 1.8;

vec3 to_linear(vec3 color) {
    return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
}

vec3 to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, greaterThan(light, vec3(0.0031308)));
}

// Never NO_COLOR, as the exponent stays low.
uint pack_color(vec3 color) {
    color = clamp(color, vec3(0.0), vec3(100.0));
    float exponent = ceil(log2(max(max(color.r, color.g), max(color.b, 1.0))));
    uvec3 parts = uvec3(color * (510.0 * exp2(-exponent)) + 0.5);
    return parts.r | parts.g << 9 | parts.b << 18 | uint(exponent) << 27;
}

vec3 unpack_color(uint word) {
    return vec3(uvec3(word, word >> 9, word >> 18) & 511u) * (exp2(float(word >> 27)) / 510.0);
}

uint depth_key(float depth) {
    return floatBitsToUint(max(depth - params.camera.near_depth, 0.0));
}

float depth_of_key(uint key) {
    return uintBitsToFloat(key) + params.camera.near_depth;
}

float material_glow(uint material) {
    return params.glows[material >> 2][material & 3u];
}

// The share of four texels that lets the sun through, blended.
float sunlit_between(vec2 texel, float depth) {
    vec2 corner = floor(texel - 0.5);
    vec2 part = texel - 0.5 - corner;
    vec4 lit = step(vec4(depth), textureGather(shadow_map, (corner + 1.0) / params.other.width));
    return mix(mix(lit.w, lit.z, part.x), mix(lit.x, lit.y, part.x), part.y);
}

float sunlit(vec3 point, bool is_soft) {
    vec3 place = CAMERA_PROJECT(params.other, point).xyz;
    if (params.shadow_texel == 0.0 || any(greaterThan(abs(place.xy / params.other.width - 0.5), vec2(0.5)))) {
        return 1.0;
    }
    if (!is_soft) {
        return sunlit_between(place.xy, place.z);
    }
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        sum += sunlit_between(place.xy + vec2(i & 1, i >> 1) - 0.5, place.z);
    }
    return sum * 0.25;
}

// Occlusion dims direct light too, but less, which keeps corners visible in sunlight.
float direct_openness(float openness) {
    return mix(openness, 1.0, 0.6);
}

vec3 light_on(vec3 normal, float sun, float openness) {
    vec3 ambient = mix(params.ground_color.rgb, params.sky_color.rgb, normal.y * 0.5 + 0.5);
    float direct = max(dot(normal, params.to_sun.xyz), 0.0) * sun;
    return ambient * openness + params.sun_color.rgb * direct * direct_openness(openness);
}

vec3 through_fog(vec3 light, float depth) {
    return mix(params.fog_color.rgb, light, exp(-max(depth, 0.0) * params.fog_density));
}
