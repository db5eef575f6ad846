// Marks which sprites each column and each row of tiles meets. A group takes the sorted sprites of one texel.
#include "lib/kernel.glsl"
#include "render/sprites/records.glsl"
layout(local_size_x = STRIP_TEXEL_SPRITES) in;

PARAMS(SpriteParams);
layout(binding = SPRITE_TARGET, rgba32ui) writeonly uniform uimage2D strips;

shared uint spans[2u * STRIP_TEXEL_SPRITES]; // The first and last column of each sprite, and then its rows.

uint word_of(uint first_span, uint tile) {
    uint bits = 0u;
    for (uint bit = 0u; bit < 32u; bit++) {
        uint span = spans[first_span + bit];
        bits |= (span & 0xFFFFu) <= tile && tile <= span >> 16 ? 1u << bit : 0u;
    }
    return bits;
}

void main() {
    uint thread = gl_LocalInvocationID.x;
    uint rank = gl_GlobalInvocationID.x;
    uvec4 tiles = rank < header.sprites.w ? uvec4(tiles_of(sprites[keys[rank].y].look)) : uvec4(1u, 1u, 0u, 0u);
    spans[thread] = tiles.x | tiles.z << 16;
    spans[STRIP_TEXEL_SPRITES + thread] = tiles.y | tiles.w << 16;
    SYNC_GROUP();
    uvec4 box = uvec4(header.box);
    uvec2 size = box.zw - box.xy + 1u;
    uint run = strip_run();
    for (uint i = thread; i < size.x + size.y; i += STRIP_TEXEL_SPRITES) {
        bool is_row = i >= size.x;
        uint tile = is_row ? box.y + i - size.x : box.x + i;
        uint first = is_row ? STRIP_TEXEL_SPRITES : 0u;
        uint strip = is_row ? params.tile_columns + tile : tile;
        imageStore(strips, strip_texel(strip, gl_WorkGroupID.x / run, gl_WorkGroupID.x % run),
                   uvec4(word_of(first, tile), word_of(first + 32u, tile), word_of(first + 64u, tile),
                         word_of(first + 96u, tile)));
    }
    if (rank == 0u) {
        header.tiles = uvec4(size, 1u, 0u);
    }
}
