// Blends the sprites of one tile, from near to far, against the depth of the host's framebuffer.
//
// Each thread counts the bits that the tile's row and column share in its own run of sprites, and a scan ranks them.
// The tile then takes them a group at a time: each thread finds the sprite of one rank, and puts it in shared memory.
#include "lib/camera.glsl"
#include "render/sprites/records.glsl"
#include "render/sprites/shape.glsl"
layout(local_size_x = SPRITE_GROUP) in;
#include "lib/group_scan.glsl"

layout(binding = SPRITE_STRIPS) uniform usampler2D strips;
layout(binding = SPRITE_SCENE_DEPTH) uniform sampler2D scene_depths;
layout(binding = SPRITE_SCENE_SAMPLES) uniform sampler2DMS scene_samples;
layout(binding = SPRITE_TARGET, rg32ui) writeonly uniform uimage2D layer;

// A pixel that lets less light through than this is finished.
const float OPAQUE = 1.0 / 1024.0;
const float FAR_AWAY = 1.0e30;

shared uint run_starts[SPRITE_GROUP];
shared vec4 held_places[SPRITE_GROUP], held_axes[SPRITE_GROUP];
shared uvec4 held_colors[SPRITE_GROUP], held_looks[SPRITE_GROUP];
shared uint open_until; // The rank up to which some pixel is known to want sprites.

uvec4 tile_bits(uvec2 tile, uint thread, uint place_in_run) {
    return texelFetch(strips, strip_texel(tile.x, thread, place_in_run), 0) &
           texelFetch(strips, strip_texel(params.tile_columns + tile.y, thread, place_in_run), 0);
}

uint count_bits(uvec4 bits) {
    ivec4 counts = bitCount(bits);
    return uint(counts.x + counts.y + counts.z + counts.w);
}

// The place of the set bit that has `rank` others below it.
uint find_bit(uvec4 bits, uint rank) {
    uint place = 0u;
    for (int word = 0; word < 3 && rank >= uint(bitCount(bits.x)); word++) {
        rank -= uint(bitCount(bits.x));
        bits = bits.yzwx;
        place += 32u;
    }
    for (uint width = 16u; width != 0u; width >>= 1) {
        uint lower = uint(bitCount(bits.x & ((1u << width) - 1u)));
        if (rank >= lower) {
            rank -= lower;
            bits.x >>= width;
            place += width;
        }
    }
    return place;
}

// The place in the sorted order of the tile's sprite of that rank.
uint find_sprite(uvec2 tile, uint rank, uint run) {
    uint thread = 0u;
    for (uint width = SPRITE_GROUP / 2u; width != 0u; width >>= 1) {
        thread += run_starts[thread + width] <= rank ? width : 0u;
    }
    rank -= run_starts[thread];
    uint place = 0u;
    uvec4 bits = tile_bits(tile, thread, 0u);
    while (place + 1u < run && rank >= count_bits(bits)) {
        rank -= count_bits(bits);
        place++;
        bits = tile_bits(tile, thread, place);
    }
    return (thread * run + place) * STRIP_TEXEL_SPRITES + find_bit(bits, rank);
}

float scene_depth(ivec2 pixel) {
    ivec2 texel = pixel + ivec2(params.camera.x, params.camera.y);
    float value = params.camera.far_window;
    if (params.scene == SCENE_WITH_DEPTH) {
        value = texelFetch(scene_depths, texel, 0).x;
    } else if (params.scene == SCENE_WITH_SAMPLES) {
        value = texelFetch(scene_samples, texel, 0).x;
    }
    return value == params.camera.far_window ? FAR_AWAY : depth_of_window(params.camera.window, value);
}

// `sum` has the light so far, and in w the share that still gets through.
void blend_held(inout vec4 sum, uint count, vec2 centre, float depth) {
    for (uint i = 0u; i < count && sum.w > OPAQUE; i++) {
        vec4 place = held_places[i];
        vec4 axes = held_axes[i];
        vec2 point = vec2(dot(axes.xy, centre - place.xy), dot(axes.zw, centre - place.xy));
        if (max(abs(point.x), abs(point.y)) < 1.0 && depth > place.z) {
            uvec4 look = held_looks[i];
            vec4 color = sprite_at(held_colors[i], look, point, place.z);
            float share = color.a * min((depth - place.z) * place.w, 1.0) * sum.w;
            sum += vec4(color.rgb, (look.x & SPRITE_IS_ADDITIVE) != 0u ? 0.0 : -1.0) * share;
        }
    }
}

void main() {
    uint thread = gl_LocalInvocationID.x;
    uvec2 tile = uvec2(header.box.xy) + gl_WorkGroupID.xy;
    // Threads that run together take a block of 8 by 4 pixels, which fewer sprites meet than two long rows.
    uvec2 in_tile = uvec2((thread & 7u) | (thread >> 2 & 8u), (thread >> 3 & 3u) | (thread >> 4 & 12u));
    ivec2 pixel = ivec2(tile * uint(SPRITE_TILE) + in_tile);
    bool is_inside = float(pixel.x) < params.camera.width && float(pixel.y) < params.camera.height;
    float depth = is_inside ? scene_depth(pixel) : FAR_AWAY;
    uint run = strip_run();
    uint own = 0u;
    for (uint place = 0u; place < run && thread * run + place < header.strip_texels.w; place++) {
        own += count_bits(tile_bits(tile, thread, place));
    }
    uint total;
    run_starts[thread] = group_scan(own, total);
    if (thread == 0u) {
        open_until = 0u;
    }
    SYNC_GROUP();
    vec4 sum = vec4(0.0, 0.0, 0.0, is_inside ? 1.0 : 0.0);
    for (uint first = 0u; first < total && first <= open_until; first += SPRITE_GROUP) {
        if (first + thread < total) {
            uint index = keys[find_sprite(tile, first + thread, run)].y;
            held_places[thread] = sprites[index].place;
            held_axes[thread] = sprites[index].axes;
            held_colors[thread] = sprites[index].colors;
            held_looks[thread] = sprites[index].look;
        }
        SYNC_GROUP();
        blend_held(sum, min(total - first, SPRITE_GROUP), vec2(pixel) + 0.5, depth);
        if (sum.w > OPAQUE) {
            open_until = first + SPRITE_GROUP;
        }
        SYNC_GROUP();
    }
    if (is_inside) {
        vec3 light = min(sum.rgb, vec3(6.0e4));
        imageStore(layer, pixel, uvec4(packHalf2x16(light.rg), packHalf2x16(vec2(light.b, 1.0 - sum.w)), 0u, 0u));
    }
}
