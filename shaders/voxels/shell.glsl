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
    Column column = column_through(axis, cell);
    int place = along(axis, cell).x;
    int own = place >> 5;
    uint word = load_word(word_of(column, own));
    is_shell = (word >> (place & 31) & 1u) != 0u;
    int count = bitCount(word & ((1u << (place & 31)) - 1u));
    // Four at a time, so that their latencies overlap.
    for (int at = 0; at < own; at += 4) {
        ivec4 wanted = min(at + ivec4(0, 1, 2, 3), ivec4(own));
        uvec4 words = uvec4(load_word(word_of(column, wanted.x)), load_word(word_of(column, wanted.y)),
                            load_word(word_of(column, wanted.z)), load_word(word_of(column, wanted.w)));
        ivec4 counts = bitCount(words) * ivec4(lessThan(wanted, ivec4(own)));
        count += counts.x + counts.y + counts.z + counts.w;
    }
    return uint(count);
}

uint rank_of(uint axis, ivec3 cell, out bool is_shell) {
    return column_ranks(axis, column_of(axis, cell)).x + count_before(axis, cell, is_shell);
}

// The places of the nearest shell cells in a cell's column: the last before it, and the first from it on. Where there
// is none, the place is just outside the grid.
ivec2 shell_around(uint axis, ivec3 cell) {
    Column column = column_through(axis, cell);
    int place = along(axis, cell).x;
    int last = int(words_per_column(axis)) - 1;
    int low = place >> 5;
    int high = low;
    uint own = load_word(word_of(column, low));
    uint below = own & ((1u << (place & 31)) - 1u);
    uint above = own ^ below;
    while (below == 0u && low > 0) {
        below = load_word(word_of(column, --low));
    }
    while (above == 0u && high < last) {
        above = load_word(word_of(column, ++high));
    }
    return ivec2(32 * low + findMSB(below),
                 above != 0u ? 32 * high + findLSB(above) : along(axis, grid.header.size.xyz).x);
}
