// Point and spot lights, with shadows from their maps. lights_shared.h has the layouts. In a renderer without lights
// every function here gives only the sun and the ambient light.
//
//     int light;
//     for (LightWalk walk = lights_near(point); next_light(walk, light);) { ... }
#include "lib/octahedral.glsl"
#include "render/light.glsl"
#include "render/lights_shared.h"

layout(binding = DRAW_LIGHTS) uniform usampler2D light_table;
layout(binding = DRAW_LIGHT_MAPS) uniform sampler2D light_maps;

// A map's shadow begins and is complete at these multiples of the distance to the first solid cell. The finer 2D maps
// need less slack.
const vec2 SHADOW_RATIOS_3D = vec2(1.01, 1.04);
const vec2 SHADOW_RATIOS_2D = vec2(1.002, 1.012);

// A surface looks up its shadow this far above itself, as a share of the light's distance: a third of a texel.
const float MAP_LIFT = 0.02;

// A sphere receives a quarter of the light that a surface facing the source does. Dust scatters forwards, and looks
// right with about twice that.
const float SCATTERED_SHARE = 0.5;

struct LightWalk {
    uint slabs; // A byte for each axis.
    int word;
    uint bits; // The lights of that word that are still to come.
};

LightWalk lights_near(vec3 point) {
    vec3 place = (point - params.slab_origin.xyz) * params.slabs_per_unit.xyz;
    uvec3 slabs = uvec3(clamp(place, vec3(0.0), vec3(float(LIGHT_SLABS - 1))));
    return LightWalk(slabs.x | slabs.y << 8 | slabs.z << 16, -1, 0u);
}

bool next_light(inout LightWalk walk, out int light) {
    while (walk.bits == 0u && (walk.word + 1) * 32 < params.light_count) {
        walk.word++;
        int row = LIGHT_FIRST_WORD_ROW + walk.word;
        ivec3 slabs = ivec3(uvec3(walk.slabs, walk.slabs >> 8, walk.slabs >> 16) & 255u);
        walk.bits = texelFetch(light_table, ivec2(slabs.x, row), 0).x &
                    texelFetch(light_table, ivec2(slabs.y, row), 0).y &
                    texelFetch(light_table, ivec2(slabs.z, row), 0).z;
    }
    bool is_found = walk.bits != 0u;
    light = walk.word * 32 + findLSB(walk.bits);
    walk.bits &= walk.bits - 1u;
    return is_found;
}

vec4 light_row(int light, int row) {
    return uintBitsToFloat(texelFetch(light_table, ivec2(light, row), 0));
}

float brightness(vec3 light) {
    return max(max(light.r, light.g), light.b);
}

// What one light gives a surface that faces it, with nothing in between. `away` leads from the light to the point.
vec3 unshadowed_light(int light, vec3 point, bool is_2d, out vec3 away) {
    vec4 place = light_row(light, LIGHT_PLACE_ROW);
    away = vec3(point.xy - place.xy, is_2d ? 0.0 : point.z - place.z);
    float squared = max(dot(away, away), 1.0e-12);
    float used = squared / (place.w * place.w);
    if (used >= 1.0) {
        return vec3(0.0);
    }
    vec4 color = light_row(light, LIGHT_COLOR_ROW);
    vec4 cone = light_row(light, LIGHT_CONE_ROW);
    float fade =
        (1.0 - (is_2d ? used : used * used)) * clamp(dot(cone.xyz, away) * inversesqrt(squared) + cone.w, 0.0, 1.0);
    return color.rgb * (fade * fade / (is_2d ? 1.0 : squared + color.w * color.w));
}

float facing_share(vec3 normal, vec3 away) {
    return max(-dot(normal, away), 0.0) * inversesqrt(max(dot(away, away), 1.0e-12));
}

// `ratio` is the distance of a point over that of the first solid cell.
float lit_share(float ratio, vec2 limits) {
    return clamp((limits.y - ratio) / (limits.y - limits.x), 0.0, 1.0);
}

// Blends two texels, as their ratio and their lit share.
vec2 blend_texels(ivec2 texel, float part, float apart, vec2 limits) {
    vec2 ratios = vec2(texelFetch(light_maps, texel, 0).x, texelFetch(light_maps, texel + ivec2(1, 0), 0).x) * apart;
    return mix(vec2(ratios.x, lit_share(ratios.x, limits)), vec2(ratios.y, lit_share(ratios.y, limits)), part);
}

// Blended shares soften the edge of a shadow, but let a slanted surface shadow itself. The blended ratio is exact on
// any plane, so the larger of the two has neither fault.
float blended_share(vec2 blend, vec2 limits) {
    return max(blend.y, lit_share(blend.x, limits));
}

ivec2 map_corner(int light) {
    return ivec2(light % LIGHT_MAPS_A_ROW, light / LIGHT_MAPS_A_ROW) * LIGHT_MAP_SIDE;
}

// The outer texels lie on the seams of the octahedral map, so no lookup leaves the light's square. The poles are
// up and down, so that the map's folds never make level ground shadow itself.
float mapped_share_3d(int light, vec3 to_point, vec3 normal) {
    vec3 away = to_point + normal * (MAP_LIFT * length(to_point));
    vec2 place = (octahedral_encode(away.xzy + vec3(0.0, 0.0, 1.0e-12)) * 0.5 + 0.5) * float(LIGHT_MAP_SIDE - 1);
    vec2 first = clamp(floor(place), vec2(0.0), vec2(float(LIGHT_MAP_SIDE - 2)));
    ivec2 texel = map_corner(light) + ivec2(first);
    vec2 part = place - first;
    float apart = length(away);
    vec2 lower = blend_texels(texel, part.x, apart, SHADOW_RATIOS_3D);
    vec2 upper = blend_texels(texel + ivec2(0, 1), part.x, apart, SHADOW_RATIOS_3D);
    return blended_share(mix(lower, upper, part.y), SHADOW_RATIOS_3D);
}

// Opposite pairs of points on a sunflower spiral, which cover the unit disc evenly.
vec2 disc_point(int index) {
    float turn = float(index >> 1) * 1.2 + 0.3;
    float radius = sqrt((float(index | 1)) / float(LIGHT_MAP_ORIGINS));
    return vec2(cos(turn), sin(turn)) * ((index & 1) == 0 ? radius : -radius);
}

// The share of the light's disc that the point can see. Angles are measured along a diamond, from 0 to 4. For a point
// within a solid, the light fades over `soak` behind the first solid cell; for any other point `soak` is 0.
float mapped_share_2d(int light, vec2 away, float soak) {
    float radius = light_row(light, LIGHT_COLOR_ROW).w;
    float sum = 0.0;
    for (int origin = 0; origin < LIGHT_MAP_ORIGINS; origin++) {
        vec2 from_light = away - disc_point(origin) * radius;
        float rise = from_light.y / max(abs(from_light.x) + abs(from_light.y), 1.0e-12);
        float place = (from_light.x >= 0.0 ? 1.0 + rise : 3.0 - rise) * (0.25 * float(LIGHT_MAP_ANGLES - 1));
        float first = clamp(floor(place), 0.0, float(LIGHT_MAP_ANGLES - 2));
        float apart = length(from_light);
        ivec2 texel = ivec2(int(first), light * LIGHT_MAP_ORIGINS + origin);
        vec2 blend = blend_texels(texel, place - first, apart, SHADOW_RATIOS_2D);
        float left = soak > 0.0 ? clamp(1.0 - (apart - apart / max(blend.x, 1.0e-6)) / soak, 0.0, 1.0) : 0.0;
        sum += soak > 0.0 ? left * left : blended_share(blend, SHADOW_RATIOS_2D);
    }
    return sum / float(LIGHT_MAP_ORIGINS);
}

// All 3D lights on a surface. With a zero normal, each light counts as if the surface faced it.
vec3 lights_3d(vec3 point, vec3 normal) {
    vec3 sum = vec3(0.0);
    int light;
    for (LightWalk walk = lights_near(point); next_light(walk, light);) {
        vec3 away;
        vec3 color = unshadowed_light(light, point, false, away);
        color *= normal == vec3(0.0) ? 1.0 : facing_share(normal, away);
        if (light < params.shadowed_lights && brightness(color) > 0.0) {
            color *= mapped_share_3d(light, away, normal);
        }
        sum += color;
    }
    return sum;
}

vec3 lights_2d(vec3 point, float soak) {
    vec3 sum = vec3(0.0);
    int light;
    for (LightWalk walk = lights_near(point); next_light(walk, light);) {
        vec3 away;
        vec3 color = unshadowed_light(light, point, true, away);
        if (light < params.shadowed_lights && brightness(color) > 0.0) {
            color *= mapped_share_2d(light, away.xy, soak);
        }
        sum += color;
    }
    return sum;
}

// The lights of either kind on a 3D surface.
vec3 lights_on(vec3 point, vec3 normal) {
    return params.lights_are_2d != 0u ? lights_2d(point, 0.0) : lights_3d(point, normal);
}

// What multiplies the colour of 2D terrain and debris before any light is added.
vec3 ambient_2d() {
    return params.lights_are_2d != 0u ? params.sky_color.rgb : vec3(1.0);
}

// All the light at a point that has no normal, such as a puff of dust: multiply its colour by this. `is_2d` says that
// the point belongs to a 2D pool.
vec3 light_at(vec3 point, bool is_2d) {
    vec3 lights = is_2d && params.lights_are_2d == 0u ? vec3(0.0) : lights_on(point, vec3(0.0));
    if (is_2d) {
        return ambient_2d() + lights;
    }
    vec3 ambient = 0.5 * (params.sky_color.rgb + params.ground_color.rgb);
    return ambient + (params.sun_color.rgb * sunlit(point, true) + lights) * SCATTERED_SHARE;
}
