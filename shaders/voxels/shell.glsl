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
    uint word = load_word(first + place / 32u);
    is_shell = (word >> (place % 32u) & 1u) != 0u;
    int count = bitCount(word & ((1u << (place % 32u)) - 1u));
    for (uint i = 0u; i < place / 32u; i++) {
        count += bitCount(load_word(first + i));
    }
    return uint(count);
}

uint rank_of(uint axis, ivec3 cell, out bool is_shell) {
    return column_ranks(axis, column_of(axis, cell)).x + count_before(axis, cell, is_shell);
}
