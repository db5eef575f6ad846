/* Reading and writing regions as dense arrays. */
#include "base/check.h"
#include "base/memory.h"
#include "terrain/terrain.h"

#include <string.h>

/* What the brick holds once its part of the region is written. */
static void compose(const vxp_terrain_state *terrain, uint32_t brick, vxp_region region, const vxp_cell *source,
                    vxp_cell *cells) {
    vxp_brick_read(&terrain->bricks[brick], cells);
    const vxp_region part =
        vxp_region_clip(region, (vxp_region){vxp_brick_origin(terrain, brick), terrain->brick_size});
    const vxp_region rows = {part.min, {1, part.size.y, part.size.z}};
    vxp_ivec3 row = rows.min;
    do {
        const vxp_cell *from = source + vxp_grid_place(region.size, vxp_ivec3_sub(row, region.min));
        vxp_cell *to = cells + vxp_place_of(terrain, row);
        for (int32_t x = 0; x < part.size.x; x++) {
            to[x] = from[x].material != 0 ? from[x] : (vxp_cell){0};
        }
    } while (vxp_region_step(rows, &row));
}

static vxp_result make_room(vxp_world *world, vxp_terrain_state *terrain, vxp_region region, const vxp_cell *source) {
    const vxp_region bricks = vxp_bricks_around(terrain, region);
    vxp_ivec3 at = bricks.min;
    do {
        const uint32_t brick = (uint32_t)vxp_grid_place(terrain->brick_grid, at);
        if (terrain->bricks[brick].data == NULL) {
            vxp_cell cells[VXP_BRICK_CELLS];
            compose(terrain, brick, region, source, cells);
            VXP_TRY(vxp_cells_are_uniform(cells) ? VXP_OK : vxp_brick_expand(world, &terrain->bricks[brick]));
        }
    } while (vxp_region_step(bricks, &at));
    return VXP_OK;
}

static void write_brick(vxp_terrain_state *terrain, uint32_t index, vxp_region region, const vxp_cell *source) {
    vxp_cell cells[VXP_BRICK_CELLS];
    compose(terrain, index, region, source, cells);
    if (!vxp_brick_note_replacement(terrain, index, cells)) {
        return;
    }
    vxp_brick *brick = &terrain->bricks[index];
    if (brick->data == NULL) {
        brick->uniform = cells[0];
        return;
    }
    memcpy(brick->data->cells, cells, sizeof cells);
    vxp_brick_refresh(brick);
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
    const vxp_result result = make_room(world, state, region, cells);
    const vxp_region bricks = vxp_bricks_around(state, region);
    vxp_ivec3 at = bricks.min;
    do {
        const uint32_t brick = (uint32_t)vxp_grid_place(state->brick_grid, at);
        if (result == VXP_OK) {
            write_brick(state, brick, region, cells);
        }
        vxp_brick_settle(world, &state->bricks[brick]);
    } while (vxp_region_step(bricks, &at));
    return result;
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
    vxp_ivec3 at = region.min;
    do {
        *cells++ = vxp_terrain_cell(state, at);
    } while (vxp_region_step(region, &at));
    return VXP_OK;
}
