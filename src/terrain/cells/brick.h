/* A brick: 512 cells, 8x8x8 in 3D and 32x16x1 in 2D, x fastest. A cell's number in its brick is its "place".
 *
 * A brick is one value, or its solid bits and a palette with packed indices. The solid bits alone say which cells are
 * empty. The index of an empty cell is valid but means nothing, so a carve only clears bits, and a palette may hold
 * colours that are no longer used. */
#ifndef VXP_TERRAIN_BRICK_H
#define VXP_TERRAIN_BRICK_H

#include "base/world_state.h"
#include "terrain/cells/bits.h"

#include <string.h>

#define VXP_MAX_PALETTE 256u
#define VXP_RAW_BITS 32u /* The `index_bits` of a brick with more colours than a palette holds. */

typedef struct vxp_brick_data {
    vxp_bits solid;
    uint64_t hash;        /* Of the cells; 0 until it is asked for. */
    bool is_joined;       /* Set once the solid cells are known to be one connected part. */
    uint8_t index_bits;   /* 0 for one colour; 1, 2, 4 or 8; or VXP_RAW_BITS, and then the indices are the cells. */
    uint16_t color_count; /* The palette's length, which is 0 for raw cells. */
    /* The indices, that of place i at bit i * index_bits, and then the palette. Cells are vxp_cell_word()s. */
    uint32_t words[];
} vxp_brick_data;

typedef struct vxp_brick {
    vxp_brick_data *data; /* NULL exactly when all cells are alike. */
    /* Without data, every cell. With data, `material` is that of all solid cells, or 0 if they may differ. */
    vxp_cell uniform;
    uint64_t revision, solid_revision; /* Of the last change, and of the last one that changed the solid bits. */
} vxp_brick;

/* A cell's four bytes as a word. In memory that is RGBA8, with the material last. */
static inline uint32_t vxp_cell_word(vxp_cell cell) {
    uint32_t word;
    memcpy(&word, &cell, sizeof word);
    return word;
}

static inline vxp_cell vxp_word_cell(uint32_t word) {
    vxp_cell cell;
    memcpy(&cell, &word, sizeof cell);
    return cell;
}

static inline bool vxp_cell_equal(vxp_cell a, vxp_cell b) {
    return vxp_cell_word(a) == vxp_cell_word(b);
}

static inline uint32_t vxp_brick_index_words(const vxp_brick_data *data) {
    return (uint32_t)data->index_bits * (VXP_BRICK_CELLS / 32);
}

/* The length of `words`. */
static inline uint32_t vxp_brick_data_words(const vxp_brick_data *data) {
    return vxp_brick_index_words(data) + data->color_count;
}

static inline const uint32_t *vxp_brick_palette(const vxp_brick_data *data) {
    return data->words + vxp_brick_index_words(data);
}

static inline const vxp_bits *vxp_brick_solid(const vxp_brick *brick) {
    if (brick->data != NULL) {
        return &brick->data->solid;
    }
    return brick->uniform.material != 0 ? &vxp_all_bits : &vxp_no_bits;
}

static inline bool vxp_brick_is_empty(const vxp_brick *brick) {
    return brick->data == NULL && brick->uniform.material == 0;
}

/* For data with a palette. */
static inline uint32_t vxp_brick_data_index(const vxp_brick_data *data, uint32_t place) {
    const uint32_t bit = place * data->index_bits;
    return (data->words[bit / 32] >> (bit % 32)) & ((1u << data->index_bits) - 1);
}

/* The word of a cell that is solid. */
static inline uint32_t vxp_brick_data_word(const vxp_brick_data *data, uint32_t place) {
    return data->index_bits == VXP_RAW_BITS ? data->words[place]
                                            : vxp_brick_palette(data)[vxp_brick_data_index(data, place)];
}

/* An empty cell is all zero. */
static inline vxp_cell vxp_brick_cell(const vxp_brick *brick, uint32_t place) {
    if (brick->data == NULL) {
        return brick->uniform;
    }
    return vxp_word_cell(vxp_bits_has(&brick->data->solid, place) ? vxp_brick_data_word(brick->data, place) : 0);
}

/* Copies out all of a brick's cells. */
void vxp_brick_read(const vxp_brick *brick, vxp_cell cells[VXP_BRICK_CELLS]);

/* Makes a brick, with revisions of 0, from cells. Those of material 0 are empty whatever their colour. */
vxp_result vxp_brick_make(vxp_world *world, const vxp_cell cells[VXP_BRICK_CELLS], vxp_brick *brick);

/* Makes a brick of `cells`, which are some of the solid cells of `source`. */
vxp_result vxp_brick_make_part(vxp_world *world, const vxp_brick *source, const vxp_bits *cells, vxp_brick *brick);

/* Whether two bricks have the same cells. */
bool vxp_brick_equal(const vxp_brick *a, const vxp_brick *b);

/* Gives a solid brick data, so that removing some of its cells cannot fail. vxp_brick_settle() must follow. */
vxp_result vxp_brick_expand(vxp_world *world, vxp_brick *brick);

/* Drops data that has no cells left, or that vxp_brick_expand() gave in vain. */
void vxp_brick_settle(vxp_world *world, vxp_brick *brick);

#endif
