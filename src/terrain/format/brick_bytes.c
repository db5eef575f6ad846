/* Bricks as bytes: runs of uniform ones, and each other one in the shorter of two forms. */
#include "base/check.h"
#include "terrain/format/cell_bytes.h"

enum { FORM_RUN = 0, FORM_PALETTE = 1, FORM_SPARSE = 2 };

#define MAX_RUN 65535u
#define TABLE_BITS 10

/* Unlike that of a brick in memory, it has an entry for empty cells, and none that is unused. */
typedef struct palette {
    uint32_t count;
    vxp_cell entries[VXP_BRICK_CELLS];
    uint16_t indices[VXP_BRICK_CELLS];
} palette;

static void make_palette(const vxp_cell *cells, palette *colors) {
    uint16_t table[1u << TABLE_BITS] = {0}; /* Open addressing; one more than an entry's index. */
    colors->count = 0;
    for (uint32_t place = 0; place < VXP_BRICK_CELLS; place++) {
        if (place > 0 && vxp_cell_equal(cells[place], cells[place - 1])) {
            colors->indices[place] = colors->indices[place - 1];
            continue;
        }
        uint32_t slot = (vxp_cell_word(cells[place]) * 0x9E3779B1u) >> (32 - TABLE_BITS);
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

vxp_cell vxp_take_canonical_cell(vxp_reader *reader) {
    const vxp_cell cell = vxp_take_cell(reader);
    reader->is_bad |= cell.material == 0 && vxp_cell_word(cell) != 0;
    return cell;
}

static void take_palette(vxp_reader *reader, vxp_cell *cells) {
    vxp_cell entries[VXP_MAX_PALETTE] = {{0}};
    const uint32_t count = (uint32_t)vxp_take(reader, 1) + 1, bits = index_bits(count);
    for (uint32_t i = 0; i < count; i++) {
        entries[i] = vxp_take_canonical_cell(reader);
    }
    uint64_t eight = 0;
    for (uint32_t place = 0; place < VXP_BRICK_CELLS; place++) {
        eight = place % 8 == 0 ? vxp_take(reader, bits) : eight >> bits;
        const uint64_t index = eight & vxp_word_run(0, bits);
        reader->is_bad |= index >= count;
        cells[place] = entries[index];
    }
}

static void put_sparse(vxp_writer *writer, const vxp_bits *solid, const vxp_cell *cells) {
    vxp_put(writer, FORM_SPARSE, 1);
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        vxp_put(writer, solid->words[i], 8);
    }
    VXP_EACH_BIT (place, solid) {
        vxp_put_cell(writer, cells[place]);
    }
}

static void take_sparse(vxp_reader *reader, vxp_cell *cells) {
    vxp_bits solid;
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        solid.words[i] = vxp_take(reader, 8);
    }
    VXP_EACH_BIT (place, &solid) {
        cells[place] = vxp_take_canonical_cell(reader);
    }
}

/* A set of the palette's entries fits in a brick's bits. */
static uint32_t count_used_colors(const vxp_brick_data *data, const vxp_bits *solid) {
    vxp_bits used = vxp_no_bits;
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        for (uint64_t word = solid->words[i]; word != 0; word &= word - 1) {
            vxp_bits_set(&used, vxp_brick_data_index(data, i * 64 + vxp_word_lowest(word)));
        }
    }
    return vxp_bits_count(&used);
}

static uint32_t palette_bytes(uint32_t entries) {
    return entries <= VXP_MAX_PALETTE ? 1 + entries * 4 + index_bits(entries) * VXP_BRICK_CELLS / 8 : UINT32_MAX;
}

static void put_data(vxp_writer *writer, const vxp_brick *brick, const vxp_bits *wanted) {
    vxp_bits solid = brick->data->solid, unwanted = solid;
    vxp_bits_keep(&solid, wanted);
    vxp_bits_remove(&unwanted, wanted);
    const uint32_t sparse_bytes = VXP_BRICK_CELLS / 8 + vxp_bits_count(&solid) * 4;
    /* Each save measures before it writes, and its caller has usually asked for the size too. */
    if (writer->bytes == NULL && brick->data->index_bits != VXP_RAW_BITS) {
        const uint32_t bytes = palette_bytes(count_used_colors(brick->data, &solid) + !vxp_bits_all(&solid));
        writer->size += 1 + VXP_MIN(bytes, sparse_bytes);
        return;
    }
    vxp_cell cells[VXP_BRICK_CELLS];
    vxp_brick_read(brick, cells);
    VXP_EACH_BIT (place, &unwanted) {
        cells[place] = (vxp_cell){0};
    }
    palette colors;
    make_palette(cells, &colors);
    if (palette_bytes(colors.count) <= sparse_bytes) {
        put_palette(writer, &colors);
    } else {
        put_sparse(writer, &solid, cells);
    }
}

static void end_run(vxp_writer *writer, uint32_t *run, vxp_cell cell) {
    if (*run > 0) {
        vxp_put(writer, FORM_RUN, 1);
        vxp_put(writer, *run, 2);
        vxp_put_cell(writer, cell);
    }
    *run = 0;
}

void vxp_put_bricks(vxp_writer *writer, const vxp_terrain_state *terrain, vxp_region region) {
    const vxp_region bricks = vxp_bricks_around(terrain, region);
    uint32_t run = 0;
    vxp_cell run_cell = {0};
    vxp_ivec3 at = bricks.min;
    do {
        const vxp_brick *brick = vxp_terrain_brick(terrain, at);
        if (brick->data != NULL || run == MAX_RUN || !vxp_cell_equal(brick->uniform, run_cell)) {
            end_run(writer, &run, run_cell);
        }
        if (brick->data != NULL) {
            const vxp_bits wanted = vxp_brick_bits_in(terrain, at, region);
            put_data(writer, brick, &wanted);
        } else {
            run_cell = brick->uniform;
            run++;
        }
    } while (vxp_region_step(bricks, &at));
    end_run(writer, &run, run_cell);
}

static vxp_result take_data(vxp_reader *reader, uint32_t form, vxp_rewrite *rewrite, vxp_ivec3 at, vxp_region region) {
    vxp_cell cells[VXP_BRICK_CELLS] = {{0}};
    if (form == FORM_PALETTE) {
        take_palette(reader, cells);
    } else {
        take_sparse(reader, cells);
    }
    const vxp_bits inside = vxp_brick_bits_in(rewrite->terrain, at, region);
    vxp_bits outside = vxp_all_bits;
    vxp_bits_remove(&outside, &inside);
    VXP_EACH_BIT (place, &outside) {
        reader->is_bad |= cells[place].material != 0;
    }
    return vxp_rewrite_cells(rewrite, at, region, cells);
}

vxp_result vxp_rewrite_with_cell(vxp_rewrite *rewrite, vxp_ivec3 at, vxp_region region, vxp_cell cell) {
    const vxp_terrain_state *terrain = rewrite->terrain;
    const vxp_brick filled = {.uniform = cell};
    if (vxp_brick_equal(vxp_terrain_brick(terrain, at), &filled)) {
        return VXP_OK;
    }
    if (vxp_region_holds(region, (vxp_region){vxp_brick_origin(terrain, at), terrain->brick_size})) {
        return vxp_rewrite_brick(rewrite, at, filled);
    }
    vxp_cell cells[VXP_BRICK_CELLS];
    vxp_brick_read(&filled, cells);
    return vxp_rewrite_cells(rewrite, at, region, cells);
}

vxp_result vxp_take_bricks(vxp_reader *reader, vxp_rewrite *rewrite, vxp_region region) {
    const vxp_terrain_state *terrain = rewrite->terrain;
    const vxp_region bricks = vxp_bricks_around(terrain, region), grid = {.size = terrain->desc.size};
    uint32_t run = 0;
    vxp_cell run_cell = {0};
    vxp_ivec3 at = bricks.min;
    do {
        const uint32_t form = run > 0 ? FORM_RUN : vxp_take_up_to(reader, 1, FORM_SPARSE);
        if (form != FORM_RUN) {
            VXP_TRY(take_data(reader, form, rewrite, at, region));
            continue;
        }
        if (run == 0) {
            run = (uint32_t)vxp_take(reader, 2);
            run_cell = vxp_take_canonical_cell(reader);
            reader->is_bad |= run == 0;
        }
        run--;
        const vxp_region cells = {vxp_brick_origin(terrain, at), terrain->brick_size};
        reader->is_bad |= run_cell.material != 0 && !vxp_region_holds(grid, cells);
        if (!reader->is_bad) {
            VXP_TRY(vxp_rewrite_with_cell(rewrite, at, region, run_cell));
        }
    } while (!reader->is_bad && vxp_region_step(bricks, &at));
    reader->is_bad |= run != 0;
    return VXP_OK;
}
