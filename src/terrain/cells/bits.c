#include "terrain/cells/bits.h"

#include "base/assert.h"

/* Within a word: the cells with the lowest and the highest x. */
#define LEFT_2D 0x0000000100000001u
#define RIGHT_2D 0x8000000080000000u
#define LEFT_3D 0x0101010101010101u
#define RIGHT_3D 0x8080808080808080u
#define LAST_WORD (VXP_BRICK_WORDS - 1)

const vxp_bits vxp_no_bits = {{0}};
const vxp_bits vxp_all_bits = {
    {UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX}};

vxp_bits vxp_bits_spread(const vxp_bits *bits, bool is_2d) {
    vxp_bits spread;
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        const uint64_t word = bits->words[i];
        const uint64_t before = i > 0 ? bits->words[i - 1] : 0;
        const uint64_t after = i < LAST_WORD ? bits->words[i + 1] : 0;
        const uint64_t left = is_2d ? LEFT_2D : LEFT_3D, right = is_2d ? RIGHT_2D : RIGHT_3D;
        const uint64_t along_x = ((word & ~right) << 1) | ((word & ~left) >> 1);
        const uint64_t along_y = is_2d ? ((word | after) << 32) | ((word | before) >> 32) : (word << 8) | (word >> 8);
        const uint64_t along_z = is_2d ? 0 : before | after;
        spread.words[i] = word | along_x | along_y | along_z;
    }
    return spread;
}

vxp_bits vxp_bits_cross(const vxp_bits *bits, bool is_2d, int face) {
    const bool is_positive = face % 2 == 1;
    vxp_bits crossed = {{0}};
    if (face / 2 == (is_2d ? 1 : 2)) {
        const int rows = is_2d ? 32 : 0;
        crossed.words[0] = is_positive ? bits->words[LAST_WORD] >> rows : 0;
        crossed.words[LAST_WORD] = is_positive ? 0 : bits->words[0] << rows;
        return crossed;
    }
    const uint64_t low_side = face / 2 == 1 ? 0xFFu : is_2d ? LEFT_2D : LEFT_3D;
    const int across = face / 2 == 1 ? 56 : is_2d ? 31 : 7;
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        crossed.words[i] = is_positive ? bits->words[i] >> across & low_side : (bits->words[i] & low_side) << across;
    }
    return crossed;
}

/* From the lowest set bit to the highest. */
static void measure(uint64_t used, int32_t *min, int32_t *size) {
    *min = (int32_t)vxp_word_lowest(used);
    for (int shift = 1; shift < 32; shift *= 2) {
        used |= used >> shift;
    }
    *size = (int32_t)vxp_word_count(used) - *min;
}

vxp_region vxp_bits_region(const vxp_bits *bits, bool is_2d) {
    VXP_ASSERT(vxp_bits_any(bits));
    uint64_t columns = 0, rows = 0, slices = is_2d ? 1 : 0;
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        const uint64_t word = bits->words[i];
        columns |= word;
        if (is_2d) {
            rows |= (uint64_t)((word & UINT32_MAX) != 0) << (2 * i);
            rows |= (uint64_t)((word >> 32) != 0) << (2 * i + 1);
        } else {
            slices |= (uint64_t)(word != 0) << i;
        }
    }
    if (!is_2d) {
        for (uint32_t row = 0; row < 8; row++) {
            rows |= (uint64_t)((columns >> 8 * row & 0xFFu) != 0) << row;
        }
        columns |= columns >> 16;
        columns |= columns >> 8;
    }
    columns = (columns | columns >> 32) & (is_2d ? UINT32_MAX : 0xFFu);
    vxp_region region;
    measure(columns, &region.min.x, &region.size.x);
    measure(rows, &region.min.y, &region.size.y);
    measure(slices, &region.min.z, &region.size.z);
    return region;
}

vxp_bits vxp_bits_of_region(vxp_region region, bool is_2d) {
    const uint64_t row = vxp_word_run((uint32_t)region.min.x, (uint32_t)region.size.x);
    vxp_bits bits = {{0}};
    if (is_2d) {
        for (int32_t y = region.min.y; y < region.min.y + region.size.y; y++) {
            bits.words[y / 2] |= row << (y % 2 * 32);
        }
        return bits;
    }
    const uint64_t slice = (row * LEFT_3D) & vxp_word_run((uint32_t)region.min.y * 8, (uint32_t)region.size.y * 8);
    for (int32_t z = region.min.z; z < region.min.z + region.size.z; z++) {
        bits.words[z] = slice;
    }
    return bits;
}

static bool take_if_whole(uint64_t *word, uint64_t wanted) {
    const bool is_whole = (*word & wanted) == wanted;
    *word &= is_whole ? ~wanted : UINT64_MAX;
    return is_whole;
}

vxp_ivec3 vxp_bits_take_box(vxp_bits *bits, uint32_t place, bool is_2d) {
    const uint32_t row_cells = is_2d ? 32 : 8;
    const uint64_t row_end = (uint64_t)1 << (row_cells - place % row_cells);
    const uint32_t width = vxp_word_lowest(~(bits->words[place / 64] >> place % 64) | row_end);
    const uint32_t slice_end = is_2d ? VXP_BRICK_CELLS : (place | 63) + 1;
    vxp_ivec3 size = {(int32_t)width, 0, 1};
    uint64_t slice = 0;
    for (uint32_t row = place; row < slice_end && take_if_whole(&bits->words[row / 64], vxp_word_run(row % 64, width));
         row += row_cells) {
        slice |= vxp_word_run(row % 64, width);
        size.y++;
    }
    for (uint32_t i = slice_end / 64; i < VXP_BRICK_WORDS && take_if_whole(&bits->words[i], slice); i++) {
        size.z++;
    }
    return size;
}
