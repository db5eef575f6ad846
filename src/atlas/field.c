/* Fields that are flooded from a texture of the host's. The CPU does not know their cells, so each of their pages has a
 * table and each brick a record, and a kernel fills those. */
#include "atlas/state.h"

#include "gpu/timers.h"

bool vxp_atlas_add_field(vxp_atlas *atlas, vxp_instance_copy *copy, vxp_ivec3 size, bool is_2d) {
    const vxp_ivec3 brick = is_2d ? (vxp_ivec3){32, 16, 1} : (vxp_ivec3){8, 8, 8};
    const vxp_ivec3 bricks = {(size.x - 1) / brick.x + 1, (size.y - 1) / brick.y + 1, (size.z - 1) / brick.z + 1};
    vxp_grid_copy *grid = &copy->grid;
    if (!vxp_grid_copy_create(atlas, grid, bricks)) {
        return false;
    }
    const uint32_t words = (uint32_t)vxp_grid_cells(bricks) * BRICK_WORDS;
    grid->field_records = vxp_heap_take(atlas->world, &atlas->heaps[ATLAS_RECORDS], words);
    bool has_room = grid->field_records != 0;
    for (size_t i = 0; has_room && i < vxp_grid_cells(grid->page_grid); i++) {
        has_room = vxp_page_copy_give_table(atlas, grid, &grid->pages[i]);
    }
    if (has_room) {
        vxp_grid_copy_send(atlas, grid, true);
    } else {
        vxp_grid_copy_release(atlas, grid);
    }
    return has_room;
}

bool vxp_atlas_copy_field(vxp_world *world, uint32_t instance, vxp_texture occupancy) {
    vxp_atlas *atlas = world->atlas;
    vxp_atlas_sync(world);
    if (atlas == NULL || !atlas->has_scene || atlas->instances[instance].grid.directory == 0) {
        return false;
    }
    const vxp_grid_copy *grid = &atlas->instances[instance].grid;
    const vxp_instance_desc *desc = &vxp_instance_at(world, instance)->desc;
    const CopyFieldParams params = {.bricks_x = grid->bricks.x,
                                    .bricks_y = grid->bricks.y,
                                    .bricks_z = grid->bricks.z,
                                    .is_2d = desc->is_prism,
                                    .directory = grid->directory,
                                    .first_record = grid->field_records};
    const vxp_dispatch run = {.kernel = atlas->copy_field,
                              VXP_PARAMS(params),
                              .textures = {occupancy},
                              .images = {[ATLAS_TABLES] = atlas->heaps[ATLAS_TABLES].texture,
                                         [ATLAS_RECORDS] = atlas->heaps[ATLAS_RECORDS].texture}};
    vxp_timer_start(world->gpu, VXP_PASS(field));
    vxp_run(world->gpu, &run, vxp_divide_up((uint32_t)vxp_grid_cells(grid->bricks), COPY_GROUP));
    for (size_t i = 0; i < vxp_grid_cells(grid->page_grid); i++) {
        vxp_grid_copy_flood(atlas, grid, vxp_grid_cell(grid->page_grid, i), false);
    }
    vxp_batch_send(atlas);
    vxp_timer_stop(world->gpu);
    const vxp_field_shape *shape = desc->object;
    vxp_atlas_disturb_cells(atlas, instance, (vxp_region){.size = shape->size}, shape->cell_size);
    return true;
}
