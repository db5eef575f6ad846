// Finds how much of the sun each pixel sees. Near the camera a ray gives the exact shadows of terrains, and maps add
// those of debris and of the host's casters. Farther away the wide map gives all of them.
#include "render/shadow_rays.glsl"

layout(binding = DRAW_TERRAIN_SHADOWS) uniform sampler2D terrain_map;
layout(binding = DRAW_NEAR_SHADOWS) uniform sampler2D near_map;

// The last part of the rays' distance, and of the near map's half width, blends into the wide map.
const float BLENDED_PART = 0.2;

// The near map has no terrain. In the wide map, a texel counts only if something lies in front of the terrain.
float clear_between(vec2 texel, float depth, bool is_near) {
    vec2 corner = floor(texel - 0.5);
    vec2 part = texel - 0.5 - corner;
    vec2 place = (corner + 1.0) / params.other.width;
    vec4 lit = is_near ? step(vec4(depth), textureGather(near_map, place))
                       : step(min(vec4(depth), textureGather(terrain_map, place)), textureGather(shadow_map, place));
    return mix(mix(lit.w, lit.z, part.x), mix(lit.x, lit.y, part.x), part.y);
}

// `window` takes a texel of the wide map to one of the map to read. Returns the lit share, and how far inside that map
// the point is, from 1 at its centre to 0 at its edge.
vec2 clear_of_debris(vec3 point, vec3 normal, vec3 window, bool is_near) {
    vec3 place = CAMERA_PROJECT(params.other, point + normal * (params.shadow_texel * SHADOW_LIFT / window.z)).xyz;
    vec2 texel = (place.xy - window.xy) * window.z;
    vec2 outwards = abs(texel * (2.0 / params.other.width) - 1.0);
    float inside = 1.0 - max(outwards.x, outwards.y);
    if (inside <= 0.0) {
        return vec2(1.0, 0.0);
    }
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        sum += clear_between(texel + vec2(ivec2(i & 1, i >> 1)) - 0.5, place.z, is_near);
    }
    return vec2(sum * 0.25, inside);
}

float debris_exposure(vec3 point, vec3 normal) {
    vec2 near = params.near_window.z > 0.0 ? clear_of_debris(point, normal, params.near_window.xyz, true) : vec2(0.0);
    float share = min(near.y / BLENDED_PART, 1.0);
    return share < 1.0 ? mix(clear_of_debris(point, normal, vec3(0.0, 0.0, 1.0), false).x, near.x, share) : near.x;
}

void main() {
    ivec2 pixel;
    if (!own_pixel(pixel) || !has_surface(pixel)) {
        return;
    }
    uvec4 words = imageLoad(surfaces, pixel);
    Surface surface = unpack_surface(words);
    if (surface.kind >= SEEN_2D || dot(surface.normal, params.to_sun.xyz) <= 0.0) {
        return;
    }
    float depth = surface_depth(pixel);
    vec3 point = lifted_point(pixel, depth, surface);
    float sharp =
        params.sharp_distance > 0.0 ? clamp((1.0 - depth / params.sharp_distance) / BLENDED_PART, 0.0, 1.0) : 0.0;
    float mapped = 0.0;
    if (sharp < 1.0) {
        mapped = (1.0 - sharp) * sunlit(point + surface.normal * (params.shadow_texel * SHADOW_LIFT), true);
    }
    if (sharp > 0.0 && params.has_debris_shadows != 0u) {
        sharp *= debris_exposure(point, surface.normal);
    }
    if (sharp > 0.0 &&
        is_blocked(Ray(point, params.to_sun.xyz, 0.0, NEVER), uvec2(params.mask_low, params.mask_high))) {
        sharp = 0.0;
    }
    imageStore(surfaces, pixel, with_exposure(words, mapped + sharp));
}
