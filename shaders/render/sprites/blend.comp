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

// From a quad's centre to its pixels, which are the components of its vectors.
const vec4 QUAD_X = vec4(-0.5, 0.5, -0.5, 0.5);
const vec4 QUAD_Y = vec4(-0.5, -0.5, 0.5, 0.5);
// A pixel that lets less light through than this is finished.
const float OPAQUE = 1.0 / 1024.0;
const float FAR_AWAY = 1.0e20;

struct Quad {
    vec2 centre;
    vec4 depths; // Of the scene.
    vec4 red, green, blue;
    vec4 clarity; // The share of the light from behind that still gets through.
    float limit;  // A sprite that starts beyond this depth is hidden, and so are all that follow it.
    bool is_open;
};

shared uint run_starts[SPRITE_GROUP];
shared vec4 batch_places[SPRITE_GROUP], batch_axes[SPRITE_GROUP];
shared uvec4 batch_colors[SPRITE_GROUP], batch_looks[SPRITE_GROUP];
shared uint open_until; // The rank up to which some quad is known to want sprites.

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

bool is_in_view(ivec2 pixel) {
    return float(pixel.x) < params.camera.width && float(pixel.y) < params.camera.height;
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

float largest(vec4 values) {
    return max(max(values.x, values.y), max(values.z, values.w));
}

// Pixels outside the viewport hide everything.
Quad start_quad(ivec2 corner) {
    vec4 depths = vec4(-FAR_AWAY);
    vec4 clarity = vec4(0.0);
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = corner + ivec2(i & 1, i >> 1);
        if (is_in_view(pixel)) {
            depths[i] = scene_depth(pixel);
            clarity[i] = 1.0;
        }
    }
    return Quad(vec2(corner) + 1.0, depths, vec4(0.0), vec4(0.0), vec4(0.0), clarity,
                largest(depths) + uintBitsToFloat(header.longest_lead), is_in_view(corner));
}

// `us` and `vs` are the four pixels in the sprite's plane. The scene's edges stay sharp even for a coarse sprite.
void blend_sprite(inout Quad quad, uint member, vec4 place, vec4 us, vec4 vs) {
    uvec4 look = batch_looks[member];
    uvec4 colors = batch_colors[member];
    bool is_coarse = (look.x & SPRITE_IS_COARSE) != 0u;
    vec4 shown = vec4(lessThan(max(abs(us), abs(vs)), vec4(1.0))) *
                 clamp((quad.depths - place.z) * place.w, vec4(0.0), vec4(1.0));
    vec4 weights = is_coarse ? vec4(1.0) : vec4(1.0, 0.0, 0.0, 0.0);
    for (int i = 0; i < (is_coarse ? 1 : 4); i++) {
        vec2 point = vec2(dot(us, weights), dot(vs, weights)) * (is_coarse ? 0.25 : 1.0);
        vec4 color = sprite_at(colors, look, clamp(point, vec2(-1.0), vec2(1.0)), place.z);
        vec4 shares = quad.clarity * shown * weights * color.a;
        quad.red += shares * color.r;
        quad.green += shares * color.g;
        quad.blue += shares * color.b;
        quad.clarity -= (look.x & SPRITE_IS_ADDITIVE) != 0u ? vec4(0.0) : shares;
        weights = weights.wxyz;
    }
}

void blend_batch(inout Quad quad, uint count) {
    for (uint member = 0u; member < count && quad.is_open; member++) {
        vec4 place = batch_places[member];
        vec4 axes = batch_axes[member];
        vec2 point = vec2(dot(axes.xy, quad.centre - place.xy), dot(axes.zw, quad.centre - place.xy));
        if (all(lessThan(abs(point), 1.0 + 0.5 * (abs(axes.xz) + abs(axes.yw))))) {
            blend_sprite(quad, member, place, point.x + axes.x * QUAD_X + axes.y * QUAD_Y,
                         point.y + axes.z * QUAD_X + axes.w * QUAD_Y);
            quad.is_open = largest(quad.clarity) > OPAQUE;
        }
        quad.is_open = quad.is_open && place.z < quad.limit;
    }
}

void store_quad(Quad quad, ivec2 corner) {
    for (int i = 0; i < 4; i++) {
        ivec2 pixel = corner + ivec2(i & 1, i >> 1);
        vec3 light = min(vec3(quad.red[i], quad.green[i], quad.blue[i]), vec3(6.0e4));
        if (is_in_view(pixel)) {
            imageStore(layer, pixel,
                       uvec4(packHalf2x16(light.rg), packHalf2x16(vec2(light.b, 1.0 - quad.clarity[i])), 0u, 0u));
        }
    }
}

void main() {
    uint thread = gl_LocalInvocationID.x;
    uvec2 tile = uvec2(header.box.xy) + gl_WorkGroupID.xy;
    // Threads that run together take a block of 8 by 4 quads, which fewer sprites meet than two long rows.
    uvec2 in_tile = uvec2((thread & 7u) | (thread >> 2 & 8u), (thread >> 3 & 3u) | (thread >> 4 & 12u));
    ivec2 corner = ivec2(tile * uint(SPRITE_TILE) + in_tile * 2u);
    Quad quad = start_quad(corner);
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
    for (uint first = 0u; first < total && first <= open_until; first += SPRITE_GROUP) {
        if (first + thread < total) {
            uint index = keys[find_sprite(tile, first + thread, run)].y;
            batch_places[thread] = sprites[index].place;
            batch_axes[thread] = sprites[index].axes;
            batch_colors[thread] = sprites[index].colors;
            batch_looks[thread] = sprites[index].look;
        }
        SYNC_GROUP();
        blend_batch(quad, min(total - first, SPRITE_GROUP));
        if (quad.is_open) {
            open_until = first + SPRITE_GROUP;
        }
        SYNC_GROUP();
    }
    store_quad(quad, corner);
}
