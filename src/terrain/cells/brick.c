#include "terrain/cells/brick.h"

#include "base/memory.h"

#include <string.h>

/* The table that finds a colour in the palette has twice as many slots as a brick has cells. */
#define TABLE_BITS 10
#define TABLE_SLOTS (1u << TABLE_BITS)

typedef struct palette {
    uint32_t count;
    uint32_t colors[VXP_BRICK_CELLS];
    uint16_t indices[VXP_BRICK_CELLS];
    uint16_t table[TABLE_SLOTS]; /* Open addressing; a colour's index plus 1, or 0. */
} palette;

static uint16_t find_or_add(palette *colors, uint32_t word) {
    uint32_t slot = (word * 0x9E3779B1u) >> (32 - TABLE_BITS);
    while (colors->table[slot] != 0 && colors->colors[colors->table[slot] - 1] != word) {
        slot = (slot + 1) % TABLE_SLOTS;
    }
    if (colors->table[slot] == 0) {
        colors->colors[colors->count++] = word;
        colors->table[slot] = (uint16_t)colors->count;
    }
    return (uint16_t)(colors->table[slot] - 1);
}

/* Returns the solid bits. */
static vxp_bits gather_colors(const vxp_cell *cells, palette *colors) {
    memset(colors->table, 0, sizeof colors->table);
    colors->count = 0;
    vxp_bits solid;
    uint32_t last_word = 0;
    uint16_t index = 0;
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        uint64_t bits = 0;
        for (uint32_t bit = 0; bit < 64; bit++) {
            const vxp_cell cell = cells[i * 64 + bit];
            if (cell.material != 0 && vxp_cell_word(cell) != last_word) {
                last_word = vxp_cell_word(cell);
                index = find_or_add(colors, last_word);
            }
            colors->indices[i * 64 + bit] = index;
            bits |= (uint64_t)(cell.material != 0) << bit;
        }
        solid.words[i] = bits;
    }
    return solid;
}

static uint8_t shared_material(const palette *colors) {
    const uint8_t material = vxp_word_cell(colors->colors[0]).material;
    for (uint32_t i = 1; i < colors->count; i++) {
        if (vxp_word_cell(colors->colors[i]).material != material) {
            return 0;
        }
    }
    return material;
}

static uint32_t bits_for(uint32_t color_count) {
    if (color_count > VXP_MAX_PALETTE) {
        return VXP_RAW_BITS;
    }
    uint32_t bits = color_count > 1 ? 1 : 0;
    while ((1u << bits) < color_count) {
        bits *= 2;
    }
    return bits;
}

static vxp_brick_data *allocate_data(vxp_world *world, uint32_t index_bits, uint32_t color_count) {
    const vxp_brick_data head = {.index_bits = (uint8_t)index_bits, .color_count = (uint16_t)color_count};
    vxp_brick_data *data = vxp_allocate(world, 1, sizeof head + vxp_brick_data_words(&head) * sizeof(uint32_t));
    if (data != NULL) {
        data->index_bits = head.index_bits;
        data->color_count = head.color_count;
    }
    return data;
}

static void pack(const palette *colors, vxp_brick_data *data) {
    const uint32_t bits = data->index_bits, word_count = vxp_brick_index_words(data);
    const uint16_t *index = colors->indices;
    for (uint32_t i = 0; i < word_count; i++) {
        uint32_t word = 0;
        for (uint32_t shift = 0; shift < 32; shift += bits) {
            word |= (uint32_t)*index++ << shift;
        }
        data->words[i] = bits == VXP_RAW_BITS ? colors->colors[word] : word;
    }
    memcpy(data->words + word_count, colors->colors, data->color_count * sizeof(uint32_t));
}

vxp_result vxp_brick_make(vxp_world *world, const vxp_cell cells[VXP_BRICK_CELLS], vxp_brick *brick) {
    *brick = (vxp_brick){0};
    if (memcmp(cells, cells + 1, (VXP_BRICK_CELLS - 1) * sizeof *cells) == 0) {
        brick->uniform = cells[0].material != 0 ? cells[0] : (vxp_cell){0};
        return VXP_OK;
    }
    palette colors;
    const vxp_bits solid = gather_colors(cells, &colors);
    if (colors.count == 0) {
        return VXP_OK;
    }
    const uint32_t bits = bits_for(colors.count);
    brick->data = allocate_data(world, bits, bits == VXP_RAW_BITS ? 0 : colors.count);
    if (brick->data == NULL) {
        return VXP_ERROR_MEMORY;
    }
    brick->data->solid = solid;
    brick->uniform.material = shared_material(&colors);
    pack(&colors, brick->data);
    return VXP_OK;
}

vxp_result vxp_brick_make_part(vxp_world *world, const vxp_brick *source, const vxp_bits *cells, vxp_brick *brick) {
    *brick = (vxp_brick){0};
    if (!vxp_bits_any(cells)) {
        return VXP_OK;
    }
    const vxp_brick_data *from = source->data;
    brick->uniform = source->uniform;
    if (from != NULL) {
        brick->data = allocate_data(world, from->index_bits, from->color_count);
        if (brick->data == NULL) {
            return VXP_ERROR_MEMORY;
        }
        memcpy(brick->data->words, from->words, vxp_brick_data_words(from) * sizeof(uint32_t));
    } else if (vxp_brick_expand(world, brick) != VXP_OK) {
        return VXP_ERROR_MEMORY;
    }
    brick->data->solid = *cells;
    vxp_brick_settle(world, brick);
    return VXP_OK;
}

void vxp_brick_read(const vxp_brick *brick, vxp_cell cells[VXP_BRICK_CELLS]) {
    const vxp_brick_data *data = brick->data;
    if (data == NULL) {
        const vxp_cell cell = brick->uniform;
        for (uint32_t place = 0; place < VXP_BRICK_CELLS; place++) {
            memcpy(&cells[place], &cell, sizeof cell);
        }
        return;
    }
    /* Locals, since the compiler must assume that a store to a cell can change the data. */
    const uint32_t bits = data->index_bits, mask = (uint32_t)((UINT64_C(1) << bits) - 1);
    const uint32_t *colors = vxp_brick_palette(data);
    uint32_t words[VXP_BRICK_CELLS] = {0};
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        for (uint64_t solid = data->solid.words[i]; solid != 0; solid &= solid - 1) {
            const uint32_t place = i * 64 + vxp_word_lowest(solid), bit = place * bits;
            const uint32_t index = (data->words[bit / 32] >> (bit % 32)) & mask;
            words[place] = bits == VXP_RAW_BITS ? index : colors[index];
        }
    }
    memcpy(cells, words, sizeof words);
}

bool vxp_brick_equal(const vxp_brick *a, const vxp_brick *b) {
    if (a->data == NULL || b->data == NULL) {
        return a->data == b->data && vxp_cell_equal(a->uniform, b->uniform);
    }
    if (!vxp_bits_equal(&a->data->solid, &b->data->solid)) {
        return false;
    }
    VXP_EACH_BIT (place, &a->data->solid) {
        if (vxp_brick_data_word(a->data, place) != vxp_brick_data_word(b->data, place)) {
            return false;
        }
    }
    return true;
}

vxp_result vxp_brick_expand(vxp_world *world, vxp_brick *brick) {
    if (brick->data != NULL) {
        return VXP_OK;
    }
    brick->data = allocate_data(world, 0, 1);
    if (brick->data == NULL) {
        return VXP_ERROR_MEMORY;
    }
    brick->data->solid = vxp_all_bits;
    brick->data->words[0] = vxp_cell_word(brick->uniform);
    return VXP_OK;
}

void vxp_brick_settle(vxp_world *world, vxp_brick *brick) {
    vxp_brick_data *data = brick->data;
    if (data != NULL && (!vxp_bits_any(&data->solid) || (data->color_count == 1 && vxp_bits_all(&data->solid)))) {
        brick->uniform = vxp_brick_cell(brick, 0);
        brick->data = NULL;
        vxp_release(world, data);
    }
}
