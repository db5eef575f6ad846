// Sizes the later dispatches to the number of sprites in view. With none, they and the draw are empty.
#include "lib/kernel.glsl"
#include "render/sprites/sprites_shared.h"
layout(local_size_x = 1) in;

PARAMS(SpriteParams);
layout(std430, binding = SPRITE_HEADER) writeonly buffer Header { SpriteHeader header; };
layout(std430, binding = SPRITE_COUNTS) readonly buffer Counts { uint counts[]; };

void main() {
    uint count = min(counts[params.first_chunk], params.capacity);
    uint blocks = divide_up(count, SPRITE_GROUP);
    uint texels = divide_up(count, STRIP_TEXEL_SPRITES);
    header.sprites = uvec4(blocks, 1u, 1u, count);
    header.strip_texels = uvec4(texels, 1u, 1u, texels);
    header.tiles = uvec4(0u, 1u, 1u, 0u);
    header.draw = uvec4(4u, min(count, 1u), 0u, 0u);
    header.box = ivec4(0xFFFF, 0xFFFF, 0, 0);
    header.digit_counts = blocks << SORT_DIGIT_BITS;
    header.longest_lead = 0u;
    header.cells_per_unit = params.cells_per_unit;
}
