/* Keeps a terrain's fields in step with its cells. */
#include "base/check.h"
#include "base/memory.h"
#include "field/field.h"
#include "gpu/timers.h"

#include <string.h>

#define MAX_UPLOAD_BRICKS 8192u

static size_t tile_count(const vxp_field_state *field) {
    return (size_t)field->params.tiles.x * (size_t)field->params.tiles.y * (size_t)field->params.tiles.z;
}

static vxp_region covered_bricks(const vxp_field_state *field) {
    return vxp_bricks_around(field->terrain, (vxp_region){field->origin, field->shape.size});
}

vxp_result vxp_field_upload_create(vxp_world *world, vxp_field_state *field) {
    vxp_field_upload *upload = &field->upload;
    upload->brick_capacity = (uint32_t)VXP_MIN(vxp_grid_cells(covered_bricks(field).size), MAX_UPLOAD_BRICKS);
    upload->bricks = vxp_allocate(world, upload->brick_capacity, sizeof *upload->bricks);
    upload->tiles = vxp_allocate(world, tile_count(field), sizeof *upload->tiles);
    upload->is_listed = vxp_allocate(world, tile_count(field), sizeof *upload->is_listed);
    if (upload->bricks == NULL || upload->tiles == NULL || upload->is_listed == NULL) {
        return VXP_ERROR_MEMORY;
    }
    VXP_TRY(vxp_buffer_create(world->gpu, "a field's bricks", upload->brick_capacity * sizeof *upload->bricks, NULL,
                              &upload->buffer));
    return vxp_buffer_create(world->gpu, "a field's tiles", tile_count(field) * sizeof(u32), NULL,
                             &upload->tile_buffer);
}

void vxp_field_upload_destroy(vxp_world *world, vxp_field_upload *upload) {
    vxp_release(world, upload->bricks);
    vxp_release(world, upload->tiles);
    vxp_release(world, upload->is_listed);
    vxp_buffer_destroy(world->gpu, &upload->buffer);
    vxp_buffer_destroy(world->gpu, &upload->tile_buffer);
}

static void send_bricks(vxp_gpu *gpu, vxp_field_state *field) {
    vxp_field_upload *upload = &field->upload;
    FieldParams params = field->params;
    params.count = upload->brick_count;
    const vxp_dispatch run = {.kernel = field->fill_occupancy,
                              VXP_PARAMS(params),
                              .buffers = {[FIELD_INPUT] = upload->buffer},
                              .images = {[FIELD_OCCUPANCY] = field->occupancy}};
    vxp_buffer_write(gpu, upload->buffer, 0, params.count * sizeof *upload->bricks, upload->bricks);
    vxp_run(gpu, &run, params.count);
    upload->brick_count = 0;
}

/* Lists the tiles that can see some cells of the field. */
static void list_tiles(vxp_field_state *field, vxp_region cells) {
    vxp_field_upload *upload = &field->upload;
    const vxp_ivec3 tile = vxp_field_tile_size(field);
    const vxp_ivec3 tiles = {field->params.tiles.x, field->params.tiles.y, field->params.tiles.z};
    const vxp_region seen =
        vxp_region_clip(vxp_region_grow(cells, field->is_2d ? NEAR_REACH_2D : NEAR_REACH_3D), vxp_field_whole(field));
    const vxp_ivec3 end = vxp_region_end(seen);
    const vxp_region listed =
        vxp_region_between((vxp_ivec3){seen.min.x / tile.x, seen.min.y / tile.y, seen.min.z / tile.z},
                           (vxp_ivec3){(end.x - 1) / tile.x + 1, (end.y - 1) / tile.y + 1, (end.z - 1) / tile.z + 1});
    vxp_ivec3 at = listed.min;
    do {
        const size_t index = vxp_grid_place(tiles, at);
        if (upload->is_listed[index] == 0) {
            upload->is_listed[index] = 1;
            upload->tiles[upload->tile_count++] = (uint32_t)index;
        }
    } while (vxp_region_step(listed, &at));
}

/* Sends those of the bricks whose solidity has changed, and adds their cells to `changed`. */
static void add_bricks(vxp_gpu *gpu, vxp_field_state *field, vxp_region bricks, vxp_region *changed) {
    const vxp_terrain_state *terrain = field->terrain;
    vxp_field_upload *upload = &field->upload;
    vxp_ivec3 at = bricks.min;
    do {
        const vxp_brick *brick = vxp_terrain_brick(terrain, at);
        if (upload->cursor != 0 && brick->solid_revision <= upload->cursor) {
            continue;
        }
        if (upload->brick_count == upload->brick_capacity) {
            send_bricks(gpu, field);
        }
        const vxp_region cells = {vxp_ivec3_sub(vxp_brick_origin(terrain, at), field->origin), terrain->brick_size};
        FieldBrick *item = &upload->bricks[upload->brick_count++];
        item->origin = vxp_i32x4(cells.min, 0);
        memcpy(item->solid, vxp_brick_solid(brick), sizeof item->solid);
        list_tiles(field, cells);
        *changed = vxp_region_join(*changed, vxp_region_clip(cells, vxp_field_whole(field)));
    } while (vxp_region_step(bricks, &at));
}

void vxp_field_sync(vxp_gpu *gpu, vxp_field_state *field) {
    const vxp_terrain_state *terrain = field->terrain;
    vxp_field_upload *upload = &field->upload;
    if (terrain == NULL || (upload->cursor != 0 && terrain->solid_revision <= upload->cursor)) {
        return;
    }
    vxp_region changed = {0};
    vxp_timer_start(gpu, VXP_PASS(field));
    if (upload->cursor == 0) {
        add_bricks(gpu, field, covered_bricks(field), &changed);
    }
    for (const vxp_page *page = NULL;
         upload->cursor != 0 && (page = vxp_next_changed_page(terrain, page, upload->cursor)) != NULL;) {
        const vxp_region bricks =
            vxp_region_clip(vxp_page_bricks(terrain, vxp_page_coordinates(terrain, page)), covered_bricks(field));
        if (!vxp_region_is_empty(bricks)) {
            add_bricks(gpu, field, bricks, &changed);
        }
    }
    if (upload->tile_count > 0) {
        send_bricks(gpu, field);
        vxp_buffer_write(gpu, upload->tile_buffer, 0, upload->tile_count * sizeof(u32), upload->tiles);
        vxp_field_rebuild(gpu, field, upload->tile_count, changed);
    }
    vxp_timer_stop(gpu);
    while (upload->tile_count > 0) {
        upload->is_listed[upload->tiles[--upload->tile_count]] = 0;
    }
    upload->cursor = terrain->revision;
}

void vxp_field_sync_all(vxp_world *world) {
    vxp_field_state *field;
    for (size_t cursor = 0; (field = vxp_object_next(world, &vxp_field_kind, &cursor)) != NULL;) {
        if (field->terrain == NULL && !field->is_in_atlas) {
            field->is_in_atlas = vxp_atlas_copy_field(world, field->instance, field->occupancy);
        } else if (field->owner != VXP_FIELD_OF_VIEWS) {
            vxp_field_sync(world->gpu, field);
        }
    }
}
