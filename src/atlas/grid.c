/* The directory and the tables of one grid. Changes go to the CPU's copy first and list their pages; then each listed
 * table is written whole and flooded, so no texel is written twice in a sync. */
#include "atlas/state.h"

#include "base/assert.h"
#include "base/memory.h"

#include <string.h>

/* In bricks. Rays cross a grid with no side longer than this in a few steps, so it is not flooded. */
#define MIN_FLOODED_SIDE 5

_Static_assert(PAGE_SIDE == VXP_PAGE_SIDE, "the atlas has the pages of the terrain");

static uint32_t page_count(const vxp_grid_copy *grid) {
    return (uint32_t)vxp_grid_cells(grid->page_grid);
}

static uint32_t table_entries(const vxp_grid_copy *grid) {
    return (uint32_t)vxp_grid_cells(grid->table_size);
}

bool vxp_grid_copy_create(vxp_atlas *atlas, vxp_grid_copy *grid, vxp_ivec3 bricks) {
    *grid = (vxp_grid_copy){.bricks = bricks,
                            .page_grid = vxp_pages_around((vxp_region){.size = bricks}).size,
                            .table_size = vxp_ivec3_min(bricks, (vxp_ivec3){PAGE_SIDE, PAGE_SIDE, PAGE_SIDE})};
    if (vxp_reserve(atlas->world, &atlas->listed, &atlas->listed_capacity, page_count(grid), sizeof *atlas->listed) ==
        VXP_OK) {
        grid->pages = vxp_allocate(atlas->world, page_count(grid), sizeof *grid->pages);
    }
    if (grid->pages != NULL) {
        grid->directory = vxp_heap_take(atlas->world, &atlas->heaps[ATLAS_TABLES], page_count(grid));
    }
    if (grid->directory == 0) {
        vxp_release(atlas->world, grid->pages);
        *grid = (vxp_grid_copy){0};
    }
    return grid->directory != 0;
}

void vxp_page_copy_drop_bricks(vxp_atlas *atlas, const vxp_grid_copy *grid, vxp_page_copy *page) {
    for (uint32_t i = 0; page->bricks != NULL && i < table_entries(grid); i++) {
        if (page->bricks[i].words != 0) {
            vxp_heap_give_back(atlas->world, &atlas->heaps[ATLAS_RECORDS], page->bricks[i].head, page->bricks[i].words);
        }
    }
    vxp_release(atlas->world, page->bricks);
    page->bricks = NULL;
}

void vxp_grid_copy_release(vxp_atlas *atlas, vxp_grid_copy *grid) {
    if (grid->directory == 0) {
        return;
    }
    for (uint32_t i = 0; i < page_count(grid); i++) {
        vxp_page_copy_drop_bricks(atlas, grid, &grid->pages[i]);
        if (grid->pages[i].head >= FIRST_ADDRESS) {
            vxp_heap_give_back(atlas->world, &atlas->heaps[ATLAS_TABLES], grid->pages[i].head, table_entries(grid));
        }
    }
    if (grid->field_records != 0) {
        vxp_heap_give_back(atlas->world, &atlas->heaps[ATLAS_RECORDS], grid->field_records,
                           (uint32_t)vxp_grid_cells(grid->bricks) * BRICK_WORDS);
    }
    vxp_heap_give_back(atlas->world, &atlas->heaps[ATLAS_TABLES], grid->directory, page_count(grid));
    vxp_release(atlas->world, grid->pages);
    atlas->listed_count = 0;
    *grid = (vxp_grid_copy){0};
}

void vxp_page_copy_list(vxp_atlas *atlas, const vxp_grid_copy *grid, vxp_page_copy *page) {
    if (!page->is_listed) {
        page->is_listed = true;
        atlas->listed[atlas->listed_count++] = (uint32_t)(page - grid->pages);
    }
}

bool vxp_page_copy_give_table(vxp_atlas *atlas, const vxp_grid_copy *grid, vxp_page_copy *page) {
    if (page->head < FIRST_ADDRESS) {
        const uint32_t table = vxp_heap_take(atlas->world, &atlas->heaps[ATLAS_TABLES], table_entries(grid));
        if (table == 0) {
            return false;
        }
        page->head = table;
        page->detail = 0;
        page->is_entry_stale = page->is_table_stale = true;
    }
    vxp_page_copy_list(atlas, grid, page);
    return true;
}

void vxp_page_copy_drop_table(vxp_atlas *atlas, const vxp_grid_copy *grid, vxp_page_copy *page, uint32_t head,
                              uint32_t detail) {
    VXP_ASSERT(page->bricks == NULL && head < FIRST_ADDRESS);
    if (page->head >= FIRST_ADDRESS) {
        vxp_heap_give_back(atlas->world, &atlas->heaps[ATLAS_TABLES], page->head, table_entries(grid));
    }
    if (page->head != head || page->detail != detail) {
        page->head = head;
        page->detail = detail;
        page->is_entry_stale = true;
        vxp_page_copy_list(atlas, grid, page);
    }
}

static void write_entries(vxp_atlas *atlas, const vxp_grid_copy *grid, uint32_t first, uint32_t count) {
    uint32_t *words = vxp_batch_write(atlas, ATLAS_TABLES, grid->directory + first, count);
    for (size_t i = 0; i < count; i++) {
        words[2 * i] = grid->pages[first + i].head;
        words[2 * i + 1] = grid->pages[first + i].detail;
    }
}

static void write_table(vxp_atlas *atlas, const vxp_grid_copy *grid, const vxp_page_copy *page) {
    uint32_t *words = vxp_batch_write(atlas, ATLAS_TABLES, page->head, table_entries(grid));
    for (size_t i = 0; i < table_entries(grid); i++) {
        words[2 * i] = page->bricks != NULL ? page->bricks[i].head : ENTRY_EMPTY;
        words[2 * i + 1] = page->bricks != NULL ? page->bricks[i].detail : 0;
    }
}

void vxp_grid_copy_flood(vxp_atlas *atlas, const vxp_grid_copy *grid, vxp_ivec3 block, bool is_directory) {
    const vxp_ivec3 size = is_directory ? grid->page_grid : grid->bricks;
    if (VXP_MAX(VXP_MAX(size.x, size.y), size.z) >= MIN_FLOODED_SIDE) {
        vxp_batch_flood(atlas, (FloodJob){block.x, block.y, block.z, is_directory, grid->bricks.x, grid->bricks.y,
                                          grid->bricks.z, grid->directory});
    }
}

/* Visits the blocks of the directory whose clearances depend on a page's entry. Each is flooded on the first visit
 * with `is_flooding`, and made ready for the next sync on one without. */
static void visit_blocks_near(vxp_atlas *atlas, const vxp_grid_copy *grid, vxp_ivec3 page, bool is_flooding) {
    const vxp_region pages = vxp_region_grow((vxp_region){page, {1, 1, 1}}, FLOOD_REACH);
    const vxp_region blocks = vxp_pages_around(vxp_region_clip(pages, (vxp_region){.size = grid->page_grid}));
    vxp_ivec3 block = blocks.min;
    do {
        vxp_page_copy *first =
            vxp_page_copy_at(grid, (vxp_ivec3){block.x * PAGE_SIDE, block.y * PAGE_SIDE, block.z * PAGE_SIDE});
        if (is_flooding && !first->is_block_listed) {
            vxp_grid_copy_flood(atlas, grid, block, true);
        }
        first->is_block_listed = is_flooding;
    } while (vxp_region_step(blocks, &block));
}

void vxp_grid_copy_send(vxp_atlas *atlas, const vxp_grid_copy *grid, bool is_new) {
    for (uint32_t first = 0; is_new && first < page_count(grid); first += VXP_MAX_RUN_TEXELS) {
        write_entries(atlas, grid, first, VXP_MIN(page_count(grid) - first, (uint32_t)VXP_MAX_RUN_TEXELS));
    }
    for (size_t i = 0; i < atlas->listed_count; i++) {
        const vxp_page_copy *page = &grid->pages[atlas->listed[i]];
        if (page->is_entry_stale && !is_new) {
            write_entries(atlas, grid, atlas->listed[i], 1);
        }
        if (page->is_table_stale && page->head >= FIRST_ADDRESS) {
            write_table(atlas, grid, page);
        }
    }
    for (size_t i = 0; i < atlas->listed_count; i++) {
        const vxp_page_copy *page = &grid->pages[atlas->listed[i]];
        const vxp_ivec3 place = vxp_grid_cell(grid->page_grid, atlas->listed[i]);
        if (page->head >= FIRST_ADDRESS) {
            vxp_grid_copy_flood(atlas, grid, place, false);
        }
        if (page->is_entry_stale && !is_new) {
            visit_blocks_near(atlas, grid, place, true);
        }
    }
    if (is_new) {
        const vxp_region blocks = vxp_pages_around((vxp_region){.size = grid->page_grid});
        vxp_ivec3 block = blocks.min;
        do {
            vxp_grid_copy_flood(atlas, grid, block, true);
        } while (vxp_region_step(blocks, &block));
    }
    for (size_t i = 0; i < atlas->listed_count; i++) {
        vxp_page_copy *page = &grid->pages[atlas->listed[i]];
        if (page->is_entry_stale && !is_new) {
            visit_blocks_near(atlas, grid, vxp_grid_cell(grid->page_grid, atlas->listed[i]), false);
        }
        page->is_listed = page->is_entry_stale = page->is_table_stale = false;
    }
    atlas->listed_count = 0;
}

void vxp_grid_copy_validate(const vxp_atlas *atlas, const vxp_grid_copy *grid) {
    for (uint32_t i = 0; i < page_count(grid); i++) {
        const vxp_page_copy *page = &grid->pages[i];
        VXP_ASSERT(!page->is_listed && !page->is_table_stale && !page->is_entry_stale && !page->is_block_listed);
        VXP_ASSERT(page->head < FIRST_ADDRESS ? page->head <= ENTRY_SOLID && page->bricks == NULL
                                              : page->head + table_entries(grid) <= atlas->heaps[ATLAS_TABLES].end);
        for (uint32_t place = 0; page->bricks != NULL && place < table_entries(grid); place++) {
            VXP_ASSERT(page->bricks[place].words == 0
                           ? page->bricks[place].head <= ENTRY_SOLID
                           : page->bricks[place].head + page->bricks[place].words <= atlas->heaps[ATLAS_RECORDS].end);
        }
    }
}
