// Lights each sprite once, and gives it its sort key. A sprite gets a colour for the side that faces the light and one
// for the other side, and its pixels blend between the two. Sunlight and skylight fade on their way through the other
// sprites, which is what gives a cloud its bright crown and its dark folds.
#include "lib/kernel.glsl"
#include "render/lights.glsl"
#include "render/sprites/density.glsl"
#include "render/sprites/records.glsl"
layout(local_size_x = SPRITE_GROUP) in;

// Steps through the density grid. The first is a cell long, and each next is longer by the factor.
const int SUN_STEPS = 8;
const int SKY_STEPS = 4;
const float STEP_GROWTH = 1.15;
// Light that is scattered many times goes deeper than the direct ray. This share of it fades this much more slowly.
const float DEEP_SHARE = 0.25;
const float DEEP_FADING = 0.12;
// The share of the skylight that reaches the inside of any cloud.
const float LEAST_SKYLIGHT = 0.35;
// The share of the sunlight that the far side of a sprite gets.
const float FAR_SIDE_SUN = 0.12;
// The shares of other light that the two sides get. The middle of a sprite gets 1.
const float NEAR_SIDE = 1.4;
const float FAR_SIDE = 0.4;
const vec3 UP = vec3(0.0, 1.0, 0.0);
const float MAX_HALF_FLOAT = 6.0e4;

shared int group_box[4];
shared uint group_lead;

struct Lighting {
    vec3 near_side, far_side;
    vec3 to_light;
};

float share_through_cloud(vec3 point, float radius, vec3 direction, int steps) {
    if (header.cells_per_unit == 0.0) {
        return 1.0;
    }
    // It starts clear of the cells that hold the sprite's own density.
    float along = max(0.5 * radius * header.cells_per_unit, 1.0);
    float stride = 1.0;
    float optical_depth = 0.0;
    for (int i = 0; i < steps; i++) {
        optical_depth += density_at(point * header.cells_per_unit + direction * (along + 0.5 * stride)) * stride;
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

// `pull` gets the directions to the lights, weighted by their brightness.
vec3 lamps_at(vec3 point, float radius, out vec3 pull) {
    vec3 sum = vec3(0.0);
    pull = vec3(0.0);
    int light;
    for (LightWalk walk = lights_near(point); params.lights_are_2d == 0u && next_light(walk, light);) {
        vec3 away;
        vec3 color = unshadowed_light(light, point, false, away) * SCATTERED_SHARE;
        if (light < params.shadowed_lights && brightness(color) > 0.0) {
            color *= mapped_share_3d(light, away, vec3(0.0));
        }
        // A sprite that has a light inside it is not all as near to the light as its centre is.
        float squared = max(dot(away, away), 1.0e-12);
        float light_radius = light_row(light, LIGHT_COLOR_ROW).w;
        float own_squared = light_radius * light_radius;
        color *= (squared + own_squared) / (max(squared, 0.25 * radius * radius) + own_squared);
        sum += color;
        pull -= away * (brightness(color) * inversesqrt(squared));
    }
    return sum;
}

Lighting light_in_space(vec3 point, float radius) {
    float open_sky = mix(LEAST_SKYLIGHT, 1.0, share_through_cloud(point, radius, UP, SKY_STEPS));
    vec3 sun = params.sun_color.rgb * sun_share(point, radius) *
               share_through_cloud(point, radius, params.to_sun.xyz, SUN_STEPS);
    vec3 sky = params.sky_color.rgb * open_sky;
    vec3 below = mix(params.ground_color.rgb, params.sky_color.rgb, 0.3) * open_sky;
    vec3 pull;
    vec3 lamps = lamps_at(point, radius, pull);
    pull += params.to_sun.xyz * brightness(sun) + UP * (0.5 * brightness(sky));
    return Lighting(sky + sun + lamps * NEAR_SIDE, below + sun * FAR_SIDE_SUN + lamps * FAR_SIDE,
                    pull / max(brightness(lamps) + brightness(sun) + 0.5 * brightness(sky), 1.0e-9));
}

// 2D light has no direction. A cloud is shaded as if it came from above, or it would look flat.
Lighting light_in_plane(vec3 point, float billow) {
    vec3 light = light_at(point, true);
    return Lighting(light * mix(1.0, NEAR_SIDE, billow), light * mix(1.0, FAR_SIDE, billow), 0.7 * UP);
}

vec3 final_color(vec3 light, uint look, float depth) {
    // A texture's colour multiplies the light before fog does, so the blend kernel finishes those.
    if ((look & SPRITE_IMAGE_MASK) != 0u) {
        return min(light, vec3(MAX_HALF_FLOAT));
    }
    if ((look & SPRITE_IS_2D) == 0u) {
        bool is_additive = (look & SPRITE_IS_ADDITIVE) != 0u;
        light = is_additive ? light * exp(-max(depth, 0.0) * params.fog_density) : through_fog(light, depth);
    }
    light = clamp(light, vec3(0.0), vec3(MAX_HALF_FLOAT));
    return params.is_linear_output != 0u ? light : to_srgb(light);
}

// A direction in the world, in the sprite's own plane.
vec2 in_sprite(Sprite sprite, vec3 direction, float depth, float radius) {
    vec2 pixels = vec2(dot(params.camera.to_x.xyz - sprite.place.x * params.camera.to_w.xyz, direction),
                       dot(params.camera.to_y.xyz - sprite.place.y * params.camera.to_w.xyz, direction)) *
                  (radius / (depth * params.camera.window.z + params.camera.window.w));
    return vec2(dot(sprite.axes.xy, pixels), dot(sprite.axes.zw, pixels));
}

void light_sprite(uint index) {
    Sprite sprite = sprites[index];
    uint look = sprite.look.x;
    vec4 color = vec4(unpackHalf2x16(sprite.colors.x), unpackHalf2x16(sprite.colors.y));
    float billow = float(look >> 24) / 255.0;
    // A glowing cloud has hotter and cooler sides, or a fireball would be one flat colour.
    vec2 glows = uintBitsToFloat(sprite.colors.z) * mix(vec2(1.0), vec2(NEAR_SIDE, FAR_SIDE), billow);
    float depth = uintBitsToFloat(sprite.colors.w);
    vec3 point = CAMERA_POINT(params.camera, sprite.place.xy, depth);
    Lighting lighting = Lighting(vec3(1.0), vec3(1.0), vec3(0.0));
    float radius = 1.0 / (sprite.place.w * ((look & SPRITE_IS_2D) != 0u ? SPRITE_SHARP_EDGE : 1.0));
    if ((look & (SPRITE_IS_ADDITIVE | SPRITE_IS_2D)) == 0u) {
        lighting = light_in_space(point, radius);
    } else if ((look & SPRITE_IS_ADDITIVE) == 0u) {
        lighting = light_in_plane(point, billow);
    }
    vec3 near_side = final_color(color.rgb * (lighting.near_side + glows.x), look, depth);
    vec3 far_side = final_color(color.rgb * (lighting.far_side + glows.y), look, depth);
    uint to_light = packSnorm4x8(vec4(0.0, 0.0, in_sprite(sprite, lighting.to_light, depth, radius)));
    sprites[index].colors = uvec4(packHalf2x16(near_side.rg), packHalf2x16(vec2(near_side.b, color.a)),
                                  packHalf2x16(far_side.rg), packHalf2x16(vec2(far_side.b, 0.0)) | to_light);
    keys[index] = uvec2(depth_key(depth) >> (31 - SORT_KEY_BITS), index);
    atomicMax(group_lead, floatBitsToUint(max(depth - sprite.place.z, 0.0)));
}

// The group gathers its share of the header's limits first, which spares nearly all atomics in memory.
void main() {
    uint thread = gl_LocalInvocationID.x;
    if (thread < 4u) {
        group_box[thread] = thread < 2u ? 0xFFFF : 0;
        group_lead = 0u;
    }
    SYNC_GROUP();
    if (gl_GlobalInvocationID.x < header.sprites.w) {
        light_sprite(gl_GlobalInvocationID.x);
        ivec4 tiles = tiles_of(sprites[gl_GlobalInvocationID.x].look);
        atomicMin(group_box[0], tiles.x);
        atomicMin(group_box[1], tiles.y);
        atomicMax(group_box[2], tiles.z);
        atomicMax(group_box[3], tiles.w);
    }
    SYNC_GROUP();
    if (thread == 0u) {
        atomicMin(header.box.x, group_box[0]);
        atomicMin(header.box.y, group_box[1]);
        atomicMax(header.box.z, group_box[2]);
        atomicMax(header.box.w, group_box[3]);
        atomicMax(header.longest_lead, group_lead);
    }
}
