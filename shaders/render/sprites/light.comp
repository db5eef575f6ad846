// Lights each sprite once, and gives it its sort key. A sprite gets a colour for the side that faces the light and one
// for the other side, and its pixels blend between the two. Sunlight and skylight fade on their way through the other
// sprites, which is what gives a cloud its bright crown and its dark folds.
#include "render/lights.glsl"
#include "render/sprites/density.glsl"
#include "render/sprites/records.glsl"
layout(local_size_x = SPRITE_GROUP) in;

// Steps through the density grid. The first is a cell long, and each next is longer by the factor.
const int SUN_STEPS = 6;
const int SKY_STEPS = 3;
const float STEP_GROWTH = 1.3;
// Light that is scattered many times goes deeper than the direct ray. This share of it fades this much more slowly.
const float DEEP_SHARE = 0.25;
const float DEEP_FADING = 0.12;
// The share of the skylight that reaches the inside of any cloud.
const float LEAST_SKYLIGHT = 0.4;
// The share of the sunlight that the far side of a sprite gets.
const float FAR_SIDE_SUN = 0.12;
const float MAX_HALF_FLOAT = 6.0e4;

struct Lighting {
    vec3 near_side, far_side;
    vec3 to_light;
};

float share_through_cloud(vec3 point, float radius, vec3 way, int steps) {
    if (header.cells_per_unit == 0.0) {
        return 1.0;
    }
    // It starts clear of the cells that hold the sprite's own density.
    float along = max(0.5 * radius * header.cells_per_unit, 1.0);
    float stride = 1.0;
    float optical_depth = 0.0;
    for (int i = 0; i < steps; i++) {
        optical_depth += density_at(point * header.cells_per_unit + way * (along + 0.5 * stride)) * stride;
        along += stride;
        stride *= STEP_GROWTH;
    }
    return mix(exp(-optical_depth), exp(-optical_depth * DEEP_FADING), DEEP_SHARE);
}

// Several points, so that a large sprite enters a shadow gradually.
float sun_share(vec3 point, float radius) {
    float sum = 0.0;
    for (int i = 0; i < 4; i++) {
        vec3 corner = vec3(ivec3(i & 1, i >> 1, (i ^ i >> 1) & 1)) * 2.0 - 1.0;
        sum += sunlit(point + (corner * 0.25 + params.to_sun.xyz * 0.4) * radius, false);
    }
    return 0.25 * sum;
}

Lighting light_in_space(vec3 point, float radius) {
    const vec3 UP = vec3(0.0, 1.0, 0.0);
    float open_sky = mix(LEAST_SKYLIGHT, 1.0, share_through_cloud(point, radius, UP, SKY_STEPS));
    vec3 sun = params.sun_color.rgb * sun_share(point, radius) *
               share_through_cloud(point, radius, params.to_sun.xyz, SUN_STEPS);
    vec3 sky = params.sky_color.rgb * open_sky;
    vec3 below = mix(params.ground_color.rgb, params.sky_color.rgb, 0.3) * open_sky;
    vec3 lamps = lights_on(point, vec3(0.0)) * SCATTERED_SHARE;
    float sun_weight = sun.g / max(sun.g + 0.5 * sky.g, 1.0e-9);
    return Lighting(sky + sun + lamps, below + sun * FAR_SIDE_SUN + lamps, mix(UP, params.to_sun.xyz, sun_weight));
}

vec3 final_color(vec3 light, uint look, float depth) {
    // A texture's colour multiplies the light before fog does, so the blend kernel finishes those.
    if ((look & SPRITE_IMAGE_MASK) != 0u) {
        return min(light, vec3(MAX_HALF_FLOAT));
    }
    if ((look & SPRITE_IS_2D) == 0u) {
        light = through_fog(light, depth) - ((look & SPRITE_IS_ADDITIVE) != 0u ? through_fog(vec3(0.0), depth) : vec3(0.0));
    }
    light = clamp(light, vec3(0.0), vec3(MAX_HALF_FLOAT));
    return params.is_linear_output != 0u ? light : to_srgb(light);
}

// A direction in the world, in the sprite's own plane.
vec2 in_sprite(Sprite sprite, vec3 way, float depth, float radius) {
    vec2 pixels = vec2(dot(params.camera.to_x.xyz - sprite.place.x * params.camera.to_w.xyz, way),
                       dot(params.camera.to_y.xyz - sprite.place.y * params.camera.to_w.xyz, way)) *
                  (radius / (depth * params.camera.window.z + params.camera.window.w));
    return vec2(dot(sprite.axes.xy, pixels), dot(sprite.axes.zw, pixels));
}

// Reading first spares nearly all of the atomics.
void widen_box(ivec4 tiles) {
    if (tiles.x < header.box.x || tiles.y < header.box.y) {
        atomicMin(header.box.x, tiles.x);
        atomicMin(header.box.y, tiles.y);
    }
    if (tiles.z > header.box.z || tiles.w > header.box.w) {
        atomicMax(header.box.z, tiles.z);
        atomicMax(header.box.w, tiles.w);
    }
}

void main() {
    uint index = gl_GlobalInvocationID.x;
    if (index >= header.sprites.w) {
        return;
    }
    Sprite sprite = sprites[index];
    uint look = sprite.look.x;
    vec4 color = vec4(unpackHalf2x16(sprite.colors.x), unpackHalf2x16(sprite.colors.y));
    float glow = uintBitsToFloat(sprite.colors.z);
    float depth = uintBitsToFloat(sprite.colors.w);
    vec3 point = CAMERA_POINT(params.camera, sprite.place.xy, depth);
    Lighting lighting = Lighting(vec3(1.0), vec3(1.0), vec3(0.0));
    float radius = 1.0 / sprite.place.w;
    if ((look & (SPRITE_IS_ADDITIVE | SPRITE_IS_2D)) == 0u) {
        lighting = light_in_space(point, radius);
    } else if ((look & SPRITE_IS_ADDITIVE) == 0u) {
        lighting.near_side = lighting.far_side = light_at(point, true);
    }
    vec3 near_side = final_color(color.rgb * (lighting.near_side + glow), look, depth);
    vec3 far_side = final_color(color.rgb * (lighting.far_side + glow), look, depth);
    uint to_light = packSnorm4x8(vec4(0.0, 0.0, in_sprite(sprite, lighting.to_light, depth, radius)));
    sprites[index].colors = uvec4(packHalf2x16(near_side.rg), packHalf2x16(vec2(near_side.b, color.a)),
                                  packHalf2x16(far_side.rg), packHalf2x16(vec2(far_side.b, 0.0)) | to_light);
    keys[index] = uvec2(depth_key(depth) >> (31 - SORT_KEY_BITS), index);
    widen_box(tiles_of(sprite.look));
}
