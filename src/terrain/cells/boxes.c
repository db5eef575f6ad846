/* The region is cut into tiles of 64 cells a side, so that a row is one word. In a tile, each box grows greedily along
 * x, then y, then z. Boxes that meet with equal faces are then joined, which removes the cuts between tiles. */
#include "terrain/cells/boxes.h"

#include "base/check.h"
#include "base/memory.h"

#include <voxphys/shapes.h>

#include <stdlib.h>
#include <string.h>

#define TILE_SIDE 64

typedef struct tile {
    vxp_region region;
    uint64_t rows[TILE_SIDE][TILE_SIDE]; /* By z, then y: the cells that no box covers yet. */
} tile;

static vxp_result add_box(vxp_world *world, vxp_box_list *boxes, vxp_region box) {
    VXP_TRY(vxp_reserve(world, &boxes->items, &boxes->capacity, boxes->count + 1, sizeof box));
    boxes->items[boxes->count++] = box;
    return VXP_OK;
}

/* Whether the region lies in pages that are each one value, and all solid or all empty. */
static bool is_plain(const vxp_terrain_state *terrain, vxp_region region, bool *is_solid) {
    const vxp_region pages = vxp_pages_around(vxp_bricks_around(terrain, region));
    vxp_ivec3 at = pages.min;
    *is_solid = !vxp_page_is_empty(vxp_terrain_page(terrain, at));
    do {
        const vxp_page *page = vxp_terrain_page(terrain, at);
        if (page->bricks != NULL || vxp_page_is_empty(page) == *is_solid) {
            return false;
        }
    } while (vxp_region_step(pages, &at));
    return true;
}

static void load_brick(const vxp_terrain_state *terrain, vxp_ivec3 brick, tile *cells) {
    const vxp_bits *solid = vxp_brick_solid(vxp_terrain_brick(terrain, brick));
    const vxp_region part =
        vxp_region_clip((vxp_region){vxp_brick_origin(terrain, brick), terrain->brick_size}, cells->region);
    const vxp_region rows = {part.min, {1, part.size.y, part.size.z}};
    if (solid == &vxp_no_bits) {
        return;
    }
    vxp_ivec3 row = rows.min;
    do {
        const uint32_t place = vxp_place_of(terrain, row);
        const vxp_ivec3 local = vxp_ivec3_sub(row, cells->region.min);
        const uint64_t bits = (solid->words[place / 64] >> (place % 64)) & vxp_word_run(0, (uint32_t)part.size.x);
        cells->rows[local.z][local.y] |= bits << local.x;
    } while (vxp_region_step(rows, &row));
}

/* Covers the bits `run` of some rows of one slice, if they are all there to be covered. */
static bool claim(uint64_t *rows, int32_t count, uint64_t run) {
    for (int32_t i = 0; i < count; i++) {
        if ((rows[i] & run) != run) {
            return false;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        rows[i] &= ~run;
    }
    return true;
}

static vxp_region take_box(tile *cells, int32_t y, int32_t z) {
    const uint64_t row = cells->rows[z][y];
    const uint64_t run = row & ~(row + (row & (0 - row))); /* The lowest run of set bits. */
    vxp_ivec3 size = {(int32_t)vxp_word_count(run), 0, 1};
    while (y + size.y < cells->region.size.y && claim(&cells->rows[z][y + size.y], 1, run)) {
        size.y++;
    }
    while (z + size.z < cells->region.size.z && claim(&cells->rows[z + size.z][y], size.y, run)) {
        size.z++;
    }
    return (vxp_region){vxp_ivec3_add(cells->region.min, (vxp_ivec3){(int32_t)vxp_word_lowest(run), y, z}), size};
}

static vxp_result cover_tile(vxp_world *world, const vxp_terrain_state *terrain, tile *cells, vxp_box_list *boxes) {
    bool is_solid;
    if (is_plain(terrain, cells->region, &is_solid)) {
        return is_solid ? add_box(world, boxes, cells->region) : VXP_OK;
    }
    memset(cells->rows, 0, (size_t)cells->region.size.z * sizeof *cells->rows);
    const vxp_region bricks = vxp_bricks_around(terrain, cells->region);
    vxp_ivec3 at = bricks.min;
    do {
        load_brick(terrain, at, cells);
    } while (vxp_region_step(bricks, &at));
    for (int32_t z = 0; z < cells->region.size.z; z++) {
        for (int32_t y = 0; y < cells->region.size.y; y++) {
            while (cells->rows[z][y] != 0) {
                VXP_TRY(add_box(world, boxes, take_box(cells, y, z)));
            }
        }
    }
    return VXP_OK;
}

/* Equal faces across x together, and by rising x within them. No two boxes have the same minimum. */
static int compare_along_x(const void *left, const void *right) {
    const vxp_region *a = left, *b = right;
    const int32_t differences[] = {a->min.z - b->min.z, a->min.y - b->min.y, a->size.z - b->size.z,
                                   a->size.y - b->size.y};
    for (size_t i = 0; i < VXP_COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i];
        }
    }
    return a->min.x - b->min.x;
}

static vxp_ivec3 next_axis_first(vxp_ivec3 a) {
    return (vxp_ivec3){a.y, a.z, a.x};
}

/* Joins along x, and turns the axes of every box, so that three calls join along each. Returns the new count. */
static size_t join_and_turn(vxp_region *boxes, size_t count) {
    qsort(boxes, count, sizeof *boxes, compare_along_x);
    size_t kept = 0;
    for (size_t i = 0; i < count; kept++) {
        vxp_region box = boxes[i++];
        for (; i < count; i++) {
            const vxp_region beside = {{box.min.x + box.size.x, box.min.y, box.min.z}, box.size};
            if (compare_along_x(&beside, &boxes[i]) != 0) {
                break;
            }
            box.size.x += boxes[i].size.x;
        }
        boxes[kept] = (vxp_region){next_axis_first(box.min), next_axis_first(box.size)};
    }
    return kept;
}

vxp_result vxp_merge_boxes(vxp_world *world, const vxp_terrain_state *terrain, vxp_region region, vxp_box_list *boxes) {
    const size_t first = boxes->count;
    const vxp_region tiles = {.size = {(region.size.x - 1) / TILE_SIDE + 1, (region.size.y - 1) / TILE_SIDE + 1,
                                       (region.size.z - 1) / TILE_SIDE + 1}};
    tile cells;
    vxp_ivec3 at = tiles.min;
    do {
        const vxp_ivec3 min =
            vxp_ivec3_add(region.min, (vxp_ivec3){at.x * TILE_SIDE, at.y * TILE_SIDE, at.z * TILE_SIDE});
        cells.region = vxp_region_clip((vxp_region){min, {TILE_SIDE, TILE_SIDE, TILE_SIDE}}, region);
        VXP_TRY(cover_tile(world, terrain, &cells, boxes));
    } while (vxp_region_step(tiles, &at));
    for (int axis = 0; axis < 3 && vxp_grid_cells(tiles.size) > 1 && boxes->count > first; axis++) {
        boxes->count = first + join_and_turn(boxes->items + first, boxes->count - first);
    }
    return VXP_OK;
}

vxp_result vxp_terrain_get_boxes(vxp_world *world, vxp_terrain terrain, const vxp_region *region,
                                 const vxp_region **boxes, size_t *count) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    const vxp_region cells = region != NULL ? *region : (vxp_region){.size = state->desc.size};
    VXP_TRY(vxp_terrain_check_region(world, state, cells));
    VXP_REQUIRE_POINTER(world, boxes);
    VXP_REQUIRE_POINTER(world, count);
    vxp_box_list found = {0};
    const vxp_result result = vxp_region_is_empty(cells) ? VXP_OK : vxp_merge_boxes(world, state, cells, &found);
    if (result != VXP_OK) {
        vxp_release(world, found.items);
        return result;
    }
    vxp_release(world, state->boxes);
    *boxes = state->boxes = found.items;
    *count = found.count;
    return VXP_OK;
}
