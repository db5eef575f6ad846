// Looks cells up in the shell. A cell's rank in a plane is the number of shell cells before it there.
#include "voxels/grid.glsl"

layout(binding = VOXELIZE_BITS_UNIT) uniform usampler2D bits;
layout(std430, binding = VOXELIZE_RANKS) readonly buffer Ranks { uint ranks[]; };

uint load_word(uint word) {
    return texelFetch(bits, word_texel(word), 0).x;
}

// The rank at the start of a column, and at its end. The three planes were summed as one.
uvec2 column_ranks(uint axis, uint column) {
    uint at = pick(grid.first_column, axis) + column;
    return uvec2(ranks[at], ranks[at + 1u]) - axis * ranks[grid.row_count];
}

// The shell cells before this one in its column.
uint count_before(uint axis, ivec3 cell, out bool is_shell) {
    uint first = first_word_of(axis, column_of(axis, cell));
    uint place = uint(along(axis, cell).x);
    uint own = first + place / 32u;
    uint word = load_word(own);
    is_shell = (word >> (place % 32u) & 1u) != 0u;
    int count = bitCount(word & ((1u << (place % 32u)) - 1u));
    // Four at a time, so that their latencies overlap.
    for (uint at = first; at < own; at += 4u) {
        uvec4 wanted = min(at + uvec4(0u, 1u, 2u, 3u), uvec4(own));
        uvec4 words = uvec4(load_word(wanted.x), load_word(wanted.y), load_word(wanted.z), load_word(wanted.w));
        ivec4 counts = bitCount(words) * ivec4(lessThan(wanted, uvec4(own)));
        count += counts.x + counts.y + counts.z + counts.w;
    }
    return uint(count);
}

uint rank_of(uint axis, ivec3 cell, out bool is_shell) {
    return column_ranks(axis, column_of(axis, cell)).x + count_before(axis, cell, is_shell);
}
