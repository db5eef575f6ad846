/* Reading and writing regions as dense arrays. */
#include "base/check.h"
#include "terrain/cells/change.h"

#include <string.h>

/* The part of `region` in a brick, as the first cells of its rows and their length. */
typedef struct brick_rows {
    vxp_region starts;
    size_t bytes;
} brick_rows;

static brick_rows rows_in(const vxp_terrain_state *terrain, vxp_ivec3 brick, vxp_region region) {
    const vxp_region whole = {vxp_brick_origin(terrain, brick), terrain->brick_size};
    const vxp_region part = vxp_region_clip(region, whole);
    return (brick_rows){{part.min, {1, part.size.y, part.size.z}}, (size_t)part.size.x * sizeof(vxp_cell)};
}

static size_t place_in(vxp_region region, vxp_ivec3 cell) {
    return vxp_grid_place(region.size, vxp_ivec3_sub(cell, region.min));
}

static vxp_result write_bricks(vxp_rewrite *rewrite, vxp_region region, const vxp_cell *source) {
    const vxp_terrain_state *terrain = rewrite->terrain;
    const vxp_region bricks = vxp_bricks_around(terrain, region);
    vxp_cell cells[VXP_BRICK_CELLS];
    vxp_ivec3 at = bricks.min;
    do {
        const brick_rows rows = rows_in(terrain, at, region);
        vxp_ivec3 row = rows.starts.min;
        do {
            memcpy(cells + vxp_place_of(terrain, row), source + place_in(region, row), rows.bytes);
        } while (vxp_region_step(rows.starts, &row));
        VXP_TRY(vxp_rewrite_cells(rewrite, at, region, cells));
    } while (vxp_region_step(bricks, &at));
    return VXP_OK;
}

static void read_bricks(const vxp_terrain_state *terrain, vxp_region region, vxp_cell *target) {
    const vxp_region bricks = vxp_bricks_around(terrain, region);
    vxp_ivec3 at = bricks.min;
    do {
        const vxp_brick *brick = vxp_terrain_brick(terrain, at);
        const brick_rows rows = rows_in(terrain, at, region);
        vxp_ivec3 row = rows.starts.min;
        do {
            vxp_cell *cells = target + place_in(region, row);
            const uint32_t first = vxp_place_of(terrain, row);
            for (uint32_t x = 0; x < rows.bytes / sizeof *cells; x++) {
                cells[x] = vxp_brick_cell(brick, first + x);
            }
        } while (vxp_region_step(rows.starts, &row));
    } while (vxp_region_step(bricks, &at));
}

vxp_result vxp_terrain_write(vxp_world *world, vxp_terrain terrain, vxp_region region, const vxp_cell *cells) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_terrain_check_region(world, state, region));
    if (vxp_region_is_empty(region)) {
        return VXP_OK;
    }
    VXP_REQUIRE_POINTER(world, cells);
    vxp_rewrite rewrite = {.world = world, .terrain = state};
    return vxp_rewrite_finish(&rewrite, write_bricks(&rewrite, region, cells));
}

vxp_result vxp_terrain_read(vxp_world *world, vxp_terrain terrain, vxp_region region, vxp_cell *cells) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_terrain_check_region(world, state, region));
    if (vxp_region_is_empty(region)) {
        return VXP_OK;
    }
    VXP_REQUIRE_POINTER(world, cells);
    read_bricks(state, region, cells);
    return VXP_OK;
}
