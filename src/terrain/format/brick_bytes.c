/* Bricks as bytes: runs of uniform ones, and each other one in the shorter of two forms. */
#include "base/check.h"
#include "terrain/format/snapshot.h"

#include <string.h>

enum { FORM_RUN = 0, FORM_PALETTE = 1, FORM_SPARSE = 2 };

#define MAX_PALETTE 256u
#define MAX_RUN 65535u
#define TABLE_BITS 10

typedef struct palette {
    uint32_t count;
    vxp_cell entries[VXP_BRICK_CELLS];
    uint16_t indices[VXP_BRICK_CELLS];
} palette;

static void make_palette(const vxp_cell *cells, palette *colors) {
    uint16_t table[1u << TABLE_BITS] = {0}; /* Open addressing; one more than an entry's index. */
    colors->count = 0;
    for (uint32_t place = 0; place < VXP_BRICK_CELLS; place++) {
        uint32_t key;
        memcpy(&key, &cells[place], sizeof key);
        uint32_t slot = key * 0x9E3779B1u >> (32 - TABLE_BITS);
        while (table[slot] != 0 && !vxp_cell_equal(colors->entries[table[slot] - 1], cells[place])) {
            slot = (slot + 1) % (1u << TABLE_BITS);
        }
        if (table[slot] == 0) {
            colors->entries[colors->count++] = cells[place];
            table[slot] = (uint16_t)colors->count;
        }
        colors->indices[place] = (uint16_t)(table[slot] - 1);
    }
}

static uint32_t index_bits(uint32_t entries) {
    uint32_t bits = 1;
    while (1u << bits < entries) {
        bits++;
    }
    return bits;
}

static void put_palette(vxp_writer *writer, const palette *colors) {
    vxp_put(writer, FORM_PALETTE, 1);
    vxp_put(writer, colors->count - 1, 1);
    for (uint32_t i = 0; i < colors->count; i++) {
        vxp_put_cell(writer, colors->entries[i]);
    }
    const uint32_t bits = index_bits(colors->count);
    for (uint32_t first = 0; first < VXP_BRICK_CELLS; first += 8) {
        uint64_t eight = 0;
        for (uint32_t i = 0; i < 8; i++) {
            eight |= (uint64_t)colors->indices[first + i] << i * bits;
        }
        vxp_put(writer, eight, bits);
    }
}

static void take_palette(vxp_reader *reader, vxp_cell *cells) {
    vxp_cell entries[MAX_PALETTE] = {{0}};
    const uint32_t count = (uint32_t)vxp_take(reader, 1) + 1, bits = index_bits(count);
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = vxp_take_cell(reader);
    }
    uint64_t eight = 0;
    for (uint32_t place = 0; place < VXP_BRICK_CELLS; place++) {
        eight = place % 8 == 0 ? vxp_take(reader, bits) : eight >> bits;
        const uint64_t index = eight & vxp_word_run(0, bits);
        reader->is_bad |= index >= count;
        cells[place] = entries[index];
    }
}

static void put_sparse(vxp_writer *writer, const vxp_brick_data *data) {
    vxp_put(writer, FORM_SPARSE, 1);
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        vxp_put(writer, data->solid.words[i], 8);
    }
    VXP_EACH_BIT (place, &data->solid) {
        vxp_put_cell(writer, data->cells[place]);
    }
}

static void take_sparse(vxp_reader *reader, vxp_cell *cells) {
    vxp_bits solid;
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        solid.words[i] = vxp_take(reader, 8);
    }
    VXP_EACH_BIT (place, &solid) {
        cells[place] = vxp_take_cell(reader);
    }
}

static void put_data(vxp_writer *writer, const vxp_brick_data *data) {
    palette colors;
    make_palette(data->cells, &colors);
    const uint32_t palette_bytes = 1 + colors.count * 4 + index_bits(colors.count) * VXP_BRICK_CELLS / 8;
    if (colors.count <= MAX_PALETTE && palette_bytes <= VXP_BRICK_CELLS / 8 + vxp_bits_count(&data->solid) * 4) {
        put_palette(writer, &colors);
    } else {
        put_sparse(writer, data);
    }
}

void vxp_put_bricks(vxp_writer *writer, const vxp_terrain_state *terrain) {
    const vxp_brick *end = terrain->bricks + terrain->brick_count;
    for (const vxp_brick *brick = terrain->bricks; brick < end;) {
        if (brick->data != NULL) {
            put_data(writer, brick++->data);
            continue;
        }
        const vxp_cell cell = brick->uniform;
        uint32_t run = 0;
        for (; brick < end && run < MAX_RUN && brick->data == NULL && vxp_cell_equal(brick->uniform, cell); brick++) {
            run++;
        }
        vxp_put(writer, FORM_RUN, 1);
        vxp_put(writer, run, 2);
        vxp_put_cell(writer, cell);
    }
}

static bool is_canonical(vxp_cell cell) {
    return cell.material != 0 || (cell.r | cell.g | cell.b) == 0;
}

static vxp_result take_data(vxp_world *world, vxp_reader *reader, uint32_t form, vxp_brick *brick) {
    VXP_TRY(vxp_brick_expand(world, brick));
    (form == FORM_PALETTE ? take_palette : take_sparse)(reader, brick->data->cells);
    for (uint32_t place = 0; place < VXP_BRICK_CELLS; place++) {
        reader->is_bad |= !is_canonical(brick->data->cells[place]);
    }
    vxp_brick_refresh(brick);
    vxp_brick_settle(world, brick);
    return VXP_OK;
}

static bool stays_in_grid(const vxp_terrain_state *terrain, uint32_t brick) {
    vxp_bits outside = *vxp_brick_solid(&terrain->bricks[brick]);
    const vxp_bits inside = vxp_brick_bits_in(terrain, brick, (vxp_region){.size = terrain->desc.size});
    vxp_bits_remove(&outside, &inside);
    return !vxp_bits_any(&outside);
}

vxp_result vxp_take_bricks(vxp_world *world, vxp_reader *reader, vxp_terrain_state *terrain) {
    uint32_t run = 0;
    vxp_cell run_cell = {0};
    for (uint32_t i = 0; i < terrain->brick_count && !reader->is_bad; i++) {
        const uint32_t form = run > 0 ? FORM_RUN : vxp_take_up_to(reader, 1, FORM_SPARSE);
        if (form != FORM_RUN) {
            VXP_TRY(take_data(world, reader, form, &terrain->bricks[i]));
        } else {
            if (run == 0) {
                run = vxp_take_up_to(reader, 2, terrain->brick_count - i);
                run_cell = vxp_take_cell(reader);
                reader->is_bad |= run == 0 || !is_canonical(run_cell);
            }
            terrain->bricks[i].uniform = run_cell;
            run--;
        }
        reader->is_bad |= !vxp_brick_is_empty(&terrain->bricks[i]) && !stays_in_grid(terrain, i);
    }
    return VXP_OK;
}
