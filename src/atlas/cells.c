/* Brings a terrain's changed bricks into the atlas. */
#include "atlas/state.h"

#include "base/memory.h"

#include <string.h>

_Static_assert(sizeof(vxp_bits) == BRICK_WORDS * sizeof(uint32_t), "a record starts with the solid bits");

typedef struct update {
    vxp_atlas *atlas;
    const vxp_grid_copy *grid;
    const vxp_terrain_state *terrain;
    bool is_new;
    bool has_room; /* For everything so far. */
} update;

static uint32_t record_detail(const vxp_terrain_state *terrain, const vxp_brick_data *data) {
    const vxp_region solid = vxp_bits_region(&data->solid, terrain->is_2d);
    const vxp_ivec3 last = vxp_ivec3_sub(vxp_region_end(solid), (vxp_ivec3){1, 1, 1});
    return vxp_place_of(terrain, solid.min) | vxp_place_of(terrain, last) << DETAIL_HIGH_SHIFT |
           (uint32_t)data->index_bits << DETAIL_INDEX_SHIFT | (vxp_bits_all(&data->solid) ? DETAIL_IS_FULL : 0);
}

static vxp_brick_copy uniform_copy(vxp_cell cell) {
    return (vxp_brick_copy){cell.material != 0 ? ENTRY_SOLID : ENTRY_EMPTY, vxp_cell_word(cell), 0};
}

/* False if its record found no room. It is then a whole brick of one colour, or empty if less than half is solid. */
static bool copy_brick(const update *work, const vxp_brick *brick, vxp_brick_copy *copy) {
    vxp_atlas *atlas = work->atlas;
    vxp_heap *records = &atlas->heaps[ATLAS_RECORDS];
    if (copy->words != 0) {
        vxp_heap_give_back(atlas->world, records, copy->head, copy->words);
    }
    const vxp_brick_data *data = brick->data;
    if (data == NULL) {
        *copy = uniform_copy(brick->uniform);
        return true;
    }
    const uint32_t used = BRICK_WORDS + vxp_brick_data_words(data);
    /* Rounded up, so that the solid bits of every record share a cache line. */
    const uint32_t words = vxp_divide_up(used, BRICK_WORDS) * BRICK_WORDS;
    const uint32_t address = vxp_heap_take(atlas->world, records, words);
    if (address == 0) {
        const bool is_solid = vxp_bits_count(&data->solid) >= VXP_BRICK_CELLS / 2;
        *copy = uniform_copy(is_solid ? vxp_brick_cell(brick, vxp_bits_next(&data->solid, 0)) : (vxp_cell){0});
        return false;
    }
    uint32_t *record = vxp_batch_write(atlas, ATLAS_RECORDS, address, used);
    memcpy(record, &data->solid, sizeof data->solid);
    memcpy(record + BRICK_WORDS, data->words, vxp_brick_data_words(data) * sizeof *data->words);
    *copy = (vxp_brick_copy){address, record_detail(work->terrain, data), words};
    return true;
}

static bool has_solid_neighbor(const vxp_terrain_state *terrain, vxp_ivec3 page) {
    const vxp_region around =
        vxp_region_clip(vxp_region_grow((vxp_region){page, {1, 1, 1}}, 1), (vxp_region){.size = terrain->page_grid});
    vxp_ivec3 other = around.min;
    bool is_found = false;
    do {
        is_found = !vxp_page_is_empty(vxp_terrain_page(terrain, other));
    } while (!is_found && vxp_region_step(around, &other));
    return is_found;
}

/* Bricks there have become empty, or are no longer. Lists the pages whose clearances depend on that, and gives a table
 * to those that are empty and may now be near solid. */
static void list_pages_near(update *work, vxp_region bricks) {
    const vxp_grid_copy *grid = work->grid;
    const vxp_region pages =
        vxp_pages_around(vxp_region_clip(vxp_region_grow(bricks, FLOOD_REACH), (vxp_region){.size = grid->bricks}));
    vxp_ivec3 place = pages.min;
    do {
        vxp_page_copy *page = vxp_page_copy_at(grid, place);
        if (page->bricks != NULL) {
            vxp_page_copy_list(work->atlas, grid, page);
        } else if (page->head == ENTRY_SOLID || !vxp_page_is_empty(vxp_terrain_page(work->terrain, place))) {
            /* It has no empty bricks, or its own turn is still to come. */
        } else if (!has_solid_neighbor(work->terrain, place)) {
            vxp_page_copy_drop_table(work->atlas, grid, page, ENTRY_EMPTY, 0);
        } else if (!vxp_page_copy_give_table(work->atlas, grid, page)) {
            page->is_incomplete = true;
            work->has_room = false;
        }
    } while (vxp_region_step(pages, &place));
}

static void note_new_solidity(const update *work, vxp_region bricks) {
    if (!work->is_new && !vxp_region_is_empty(bricks)) {
        const vxp_terrain_state *terrain = work->terrain;
        vxp_atlas_disturb_cells(work->atlas, terrain->instance, vxp_bricks_cells(terrain, bricks),
                                terrain->desc.cell_size);
    }
}

static void copy_whole_page(update *work, vxp_ivec3 place, vxp_cell cell, bool has_new_solidity) {
    vxp_page_copy *page = vxp_page_copy_at(work->grid, place);
    const vxp_region bricks = vxp_page_bricks(work->terrain, place);
    const bool was_solid = page->head == ENTRY_SOLID;
    vxp_page_copy_drop_bricks(work->atlas, work->grid, page);
    if (cell.material != 0 || was_solid) {
        const vxp_brick_copy entry = uniform_copy(cell);
        vxp_page_copy_drop_table(work->atlas, work->grid, page, entry.head, entry.detail);
    }
    page->is_table_stale = page->head >= FIRST_ADDRESS;
    if (cell.material == 0 || !was_solid) {
        list_pages_near(work, bricks);
    }
    if (has_new_solidity) {
        note_new_solidity(work, bricks);
    }
}

static void copy_bricks(update *work, vxp_ivec3 place, const vxp_page *source, bool is_retry) {
    const vxp_grid_copy *grid = work->grid;
    vxp_page_copy *page = vxp_page_copy_at(grid, place);
    const vxp_region bricks = vxp_page_bricks(work->terrain, place);
    const bool is_first = page->bricks == NULL;
    vxp_region refilled = page->head == ENTRY_SOLID ? bricks : (vxp_region){0};
    if (is_first) {
        page->bricks = vxp_allocate(work->atlas->world, vxp_grid_cells(grid->table_size), sizeof *page->bricks);
    }
    if (page->bricks == NULL || !vxp_page_copy_give_table(work->atlas, grid, page)) {
        /* The page stays as it was: one value. */
        vxp_page_copy_drop_bricks(work->atlas, grid, page);
        page->is_incomplete = true;
        work->has_room = false;
        return;
    }
    page->is_table_stale = true;
    vxp_region disturbed = {0};
    vxp_ivec3 at = bricks.min;
    do {
        const vxp_brick *brick = vxp_page_brick(source, at);
        if (!is_first && !is_retry && brick->revision <= work->atlas->cursor) {
            continue;
        }
        vxp_brick_copy *copy = &page->bricks[vxp_grid_place(grid->table_size, vxp_ivec3_sub(at, bricks.min))];
        const bool was_empty = copy->head == ENTRY_EMPTY;
        if (!copy_brick(work, brick, copy)) {
            page->is_incomplete = true;
            work->has_room = false;
        }
        if (was_empty != (copy->head == ENTRY_EMPTY)) {
            refilled = vxp_region_join(refilled, (vxp_region){at, {1, 1, 1}});
        }
        if (is_retry || brick->solid_revision > work->atlas->cursor) {
            disturbed = vxp_region_join(disturbed, (vxp_region){at, {1, 1, 1}});
        }
    } while (vxp_region_step(bricks, &at));
    if (!vxp_region_is_empty(refilled)) {
        list_pages_near(work, refilled);
    }
    note_new_solidity(work, disturbed);
}

static void copy_page(update *work, const vxp_page *source, bool is_retry) {
    const vxp_ivec3 place = vxp_page_coordinates(work->terrain, source);
    if (source->bricks != NULL) {
        copy_bricks(work, place, source, is_retry);
    } else {
        copy_whole_page(work, place, source->whole.uniform, source->whole.solid_revision > work->atlas->cursor);
    }
}

bool vxp_atlas_add_terrain(vxp_atlas *atlas, vxp_instance_copy *copy, const vxp_terrain_state *terrain) {
    if (!vxp_grid_copy_create(atlas, &copy->grid, terrain->brick_grid)) {
        return false;
    }
    update work = {atlas, &copy->grid, terrain, .is_new = true, .has_room = true};
    for (size_t i = 0; i < vxp_grid_cells(terrain->page_grid); i++) {
        if (!vxp_page_is_empty(&terrain->pages[i])) {
            copy_page(&work, &terrain->pages[i], false);
        }
    }
    vxp_grid_copy_send(atlas, &copy->grid, true);
    return work.has_room;
}

bool vxp_atlas_update_terrain(vxp_atlas *atlas, vxp_instance_copy *copy, const vxp_terrain_state *terrain,
                              bool is_retry) {
    update work = {atlas, &copy->grid, terrain, .has_room = true};
    for (size_t i = 0; is_retry && i < vxp_grid_cells(terrain->page_grid); i++) {
        if (copy->grid.pages[i].is_incomplete) {
            copy->grid.pages[i].is_incomplete = false;
            copy_page(&work, &terrain->pages[i], true);
        }
    }
    for (const vxp_page *page = NULL; !is_retry && (page = vxp_next_changed_page(terrain, page, atlas->cursor));) {
        copy_page(&work, page, false);
    }
    vxp_grid_copy_send(atlas, &copy->grid, false);
    return work.has_room;
}
