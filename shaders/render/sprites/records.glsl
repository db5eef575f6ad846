// The sprites in view, for the kernels that follow their projection.
#include "render/sprites/sprites_shared.h"

layout(std430, binding = SPRITE_HEADER) buffer SpriteControl { SpriteHeader header; };
layout(std430, binding = SPRITE_KEYS) buffer SpriteKeys { uvec2 keys[]; }; // A sort key and a sprite's index.
layout(std430, binding = SPRITE_RECORDS) buffer SpriteRecords { Sprite sprites[]; };

// Its first tile in xy, and its last in zw.
ivec4 tiles_of(uvec4 look) {
    return ivec4(uvec4(look.z, look.z >> 16, look.w, look.w >> 16) & 0xFFFFu);
}

// The number of a strip's texels that each thread of a tile reads.
uint strip_run() {
    return (header.strip_texels.w + SPRITE_GROUP - 1u) / SPRITE_GROUP;
}

// Strips are the columns of tiles, and then their rows.
ivec2 strip_texel(uint strip, uint thread, uint place_in_run) {
    return ivec2(place_in_run * STRIP_BLOCK_WIDTH + thread % STRIP_BLOCK_WIDTH,
                 strip * STRIP_BLOCK_HEIGHT + thread / STRIP_BLOCK_WIDTH);
}
