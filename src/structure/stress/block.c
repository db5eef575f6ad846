#include "structure/stress/block.h"

vxp_bits vxp_block_solid(const vxp_terrain_state *terrain, vxp_ivec3 block) {
    const vxp_bits *solid = vxp_brick_solid(vxp_block_brick(terrain, block));
    if (!terrain->is_2d) {
        return *solid;
    }
    vxp_bits cells = vxp_no_bits;
    const uint32_t first = vxp_place_of(terrain, vxp_block_origin(block));
    for (uint32_t row = 0; row < VXP_BLOCK_SIDE; row++) {
        const uint32_t place = first + row * 32;
        cells.words[0] |= (solid->words[place / 64] >> place % 64 & 0xFF) << row * 8;
    }
    return cells;
}

bool vxp_block_is_full(const vxp_terrain_state *terrain, vxp_ivec3 block) {
    const vxp_brick *brick = vxp_block_brick(terrain, block);
    if (brick->data == NULL) {
        return !vxp_brick_is_empty(brick);
    }
    return terrain->is_2d ? vxp_block_solid(terrain, block).words[0] == UINT64_MAX : vxp_bits_all(&brick->data->solid);
}

uint64_t vxp_block_section(const vxp_bits *cells, int axis, int layer) {
    if (axis == 2) {
        return cells->words[layer];
    }
    uint64_t section = 0;
    for (uint32_t z = 0; z < VXP_BLOCK_SIDE; z++) {
        const uint64_t slice = cells->words[z];
        /* The multiplication gathers one bit of each byte into the top byte. */
        const uint64_t row =
            axis == 1 ? slice >> layer * 8 & 0xFF : (slice >> layer & VXP_FIRST_COLUMN) * 0x0102040810204080u >> 56;
        section |= row << z * 8;
    }
    return section;
}

vxp_region vxp_section_region(int axis, uint64_t section) {
    uint64_t columns = section | section >> 32;
    columns |= columns >> 16;
    columns = (columns | columns >> 8) & 0xFF;
    const int32_t column = (int32_t)vxp_word_lowest(columns), row = (int32_t)vxp_word_lowest(section) / 8;
    return (vxp_region){vxp_section_cell(axis, 0, column, row),
                        vxp_section_cell(axis, 1, (int32_t)vxp_word_highest(columns) + 1 - column,
                                         (int32_t)vxp_word_highest(section) / 8 + 1 - row)};
}

vxp_section_sums vxp_sum_section(uint64_t section) {
    /* For four bits: how many are set, the sum of their places, and the sum of the squares of those. */
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    static const uint8_t places[16] = {0, 0, 1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5, 6, 6};
    static const uint8_t squares[16] = {0, 0, 1, 1, 4, 4, 5, 5, 9, 9, 10, 10, 13, 13, 14, 14};
    vxp_section_sums sums = {0};
    for (int32_t row = 0; section != 0; row++, section >>= 8) {
        const size_t low = section & 15, high = section >> 4 & 15;
        const int32_t count = counts[low] + counts[high];
        const int32_t columns = places[low] + places[high] + 4 * counts[high];
        sums.area += count;
        sums.columns += columns;
        sums.rows += count * row;
        sums.columns_squared += squares[low] + squares[high] + 8 * places[high] + 16 * counts[high];
        sums.rows_squared += count * row * row;
        sums.products += columns * row;
    }
    return sums;
}
