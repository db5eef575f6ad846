/* Keeps a terrain's field in step with its cells. */
#include "base/check.h"
#include "base/memory.h"
#include "field/field.h"
#include "gpu/timers.h"

#include <string.h>

#define MAX_UPLOAD_BRICKS 1024u
#define HEAD_ITEMS 2u
#define CELL_ITEMS (BRICK_CELLS / 4u)

_Static_assert(BRICK_CELLS == VXP_BRICK_CELLS, "the upload kernel assumes this brick");

static uint32_t tile_count(const vxp_field_state *field) {
    return (uint32_t)(field->params.tiles.x * field->params.tiles.y * field->params.tiles.z);
}

vxp_result vxp_field_upload_create(vxp_world *world, vxp_field_state *field) {
    vxp_field_upload *upload = &field->upload;
    const size_t brick_count = (size_t)vxp_grid_cells(field->terrain->brick_grid);
    upload->changed = vxp_allocate(world, brick_count, sizeof *upload->changed);
    const size_t items = VXP_MIN(brick_count, MAX_UPLOAD_BRICKS) * (HEAD_ITEMS + CELL_ITEMS);
    upload->items = vxp_allocate(world, items, sizeof *upload->items);
    upload->tiles = vxp_allocate(world, tile_count(field), sizeof *upload->tiles);
    upload->is_listed = vxp_allocate(world, tile_count(field), sizeof *upload->is_listed);
    if (upload->changed == NULL || upload->items == NULL || upload->tiles == NULL || upload->is_listed == NULL) {
        return VXP_ERROR_MEMORY;
    }
    VXP_TRY(vxp_buffer_create(world->gpu, "terrain bricks", items * sizeof *upload->items, NULL, &upload->buffer));
    return vxp_buffer_create(world->gpu, "terrain tiles", tile_count(field) * sizeof(u32), NULL, &upload->tile_buffer);
}

void vxp_field_upload_destroy(vxp_world *world, vxp_field_upload *upload) {
    vxp_release(world, upload->changed);
    vxp_release(world, upload->items);
    vxp_release(world, upload->tiles);
    vxp_release(world, upload->is_listed);
    vxp_buffer_destroy(world->gpu, &upload->buffer);
    vxp_buffer_destroy(world->gpu, &upload->tile_buffer);
}

/* Sends as many of the bricks as fit, and returns how many that was. */
static uint32_t send_bricks(vxp_gpu *gpu, const vxp_field_state *field, const vxp_ivec3 *bricks, size_t available) {
    const vxp_terrain_state *terrain = field->terrain;
    u32x4 *items = field->upload.items;
    FieldParams params = field->params;
    for (size_t room = field->upload.buffer.size / sizeof *items; params.count < available; params.count++) {
        const size_t needed =
            HEAD_ITEMS + (vxp_terrain_brick(terrain, bricks[params.count])->data != NULL ? CELL_ITEMS : 0);
        if (needed > room) {
            break;
        }
        room -= needed;
    }
    uint32_t end = params.count * HEAD_ITEMS;
    for (size_t i = 0; i < params.count; i++) {
        const vxp_brick *brick = vxp_terrain_brick(terrain, bricks[i]);
        const vxp_ivec3 origin = vxp_brick_origin(terrain, bricks[i]);
        items[i * HEAD_ITEMS] =
            (u32x4){(u32)origin.x, (u32)origin.y, (u32)origin.z, brick->data != NULL ? end : UNIFORM_BRICK};
        memcpy(&items[i * HEAD_ITEMS + 1].x, &brick->uniform, sizeof brick->uniform);
        if (brick->data != NULL) {
            vxp_brick_read(brick, (vxp_cell *)&items[end]);
            end += CELL_ITEMS;
        }
    }
    vxp_buffer_write(gpu, field->upload.buffer, 0, end * sizeof *items, items);
    const vxp_dispatch run = {.kernel = field->fill_occupancy,
                              VXP_PARAMS(params),
                              .buffers = {[FIELD_INPUT] = field->upload.buffer},
                              .images = {[FIELD_OCCUPANCY] = field->occupancy, [FIELD_CELLS] = field->cells}};
    vxp_run(gpu, &run, params.count);
    return params.count;
}

/* Adds the tiles that can see a brick. Returns the list's new length. */
static uint32_t list_tiles(const vxp_field_state *field, vxp_region brick, uint32_t listed) {
    const int32_t reach = field->is_2d ? NEAR_REACH_2D : NEAR_REACH_3D;
    const vxp_ivec3 tile = vxp_field_tile_size(field);
    const i32x4 tiles = field->params.tiles;
    const vxp_ivec3 end = vxp_ivec3_add(brick.min, brick.size);
    for (int32_t z = VXP_MAX(brick.min.z - reach, 0) / tile.z; z < tiles.z && z * tile.z < end.z + reach; z++) {
        for (int32_t y = VXP_MAX(brick.min.y - reach, 0) / tile.y; y < tiles.y && y * tile.y < end.y + reach; y++) {
            for (int32_t x = VXP_MAX(brick.min.x - reach, 0) / tile.x; x < tiles.x && x * tile.x < end.x + reach; x++) {
                const uint32_t index = (uint32_t)((z * tiles.y + y) * tiles.x + x);
                if (field->upload.is_listed[index] == 0) {
                    field->upload.is_listed[index] = 1;
                    field->upload.tiles[listed++] = index;
                }
            }
        }
    }
    return listed;
}

static bool is_beside(vxp_region a, vxp_region b, int32_t gap) {
    return a.min.x <= b.min.x + b.size.x + gap && b.min.x <= a.min.x + a.size.x + gap &&
           a.min.y <= b.min.y + b.size.y + gap && b.min.y <= a.min.y + a.size.y + gap &&
           a.min.z <= b.min.z + b.size.z + gap && b.min.z <= a.min.z + a.size.z + gap;
}

/* Lists the tiles to fill and logs the changes; an edit's bricks come together, and make one entry. */
static uint32_t survey_changes(vxp_field_state *field, vxp_region *changed) {
    const vxp_terrain_state *terrain = field->terrain;
    uint32_t listed = 0;
    vxp_region run = {0};
    for (size_t i = 0; i < field->upload.changed_count; i++) {
        if (field->upload.cursor != 0 &&
            vxp_terrain_brick(terrain, field->upload.changed[i])->solid_revision <= field->upload.cursor) {
            continue;
        }
        const vxp_region brick = {vxp_brick_origin(terrain, field->upload.changed[i]), terrain->brick_size};
        if (listed != 0 && !is_beside(run, brick, 32)) {
            vxp_field_log_change(field, run);
            run = (vxp_region){0};
        }
        run = vxp_region_join(run, brick);
        *changed = vxp_region_join(*changed, brick);
        listed = list_tiles(field, brick, listed);
    }
    if (listed != 0) {
        vxp_field_log_change(field, run);
    }
    for (uint32_t i = 0; i < listed; i++) {
        field->upload.is_listed[field->upload.tiles[i]] = 0;
    }
    return listed;
}

static void list_bricks(const vxp_terrain_state *terrain, vxp_region bricks, vxp_field_upload *upload) {
    vxp_ivec3 at = bricks.min;
    do {
        if (upload->cursor == 0 || vxp_terrain_brick(terrain, at)->revision > upload->cursor) {
            upload->changed[upload->changed_count++] = at;
        }
    } while (vxp_region_step(bricks, &at));
}

static void list_changes(const vxp_terrain_state *terrain, vxp_field_upload *upload) {
    upload->changed_count = 0;
    if (upload->cursor == 0) {
        list_bricks(terrain, (vxp_region){.size = terrain->brick_grid}, upload);
        return;
    }
    for (const vxp_page *page = NULL; (page = vxp_next_changed_page(terrain, page, upload->cursor)) != NULL;) {
        list_bricks(terrain, vxp_page_bricks(terrain, vxp_page_coordinates(terrain, page)), upload);
    }
}

void vxp_field_sync(vxp_gpu *gpu, vxp_field_state *field) {
    vxp_terrain_state *terrain = field->terrain;
    if (terrain == NULL) {
        return;
    }
    field->desc.pose = terrain->desc.pose;
    field->desc.layers = terrain->desc.layers;
    if (terrain->revision <= field->upload.cursor) {
        return;
    }
    list_changes(terrain, &field->upload);
    vxp_region changed = {0};
    const uint32_t listed = survey_changes(field, &changed);
    vxp_timer_start(gpu, VXP_PASS(field));
    vxp_buffer_write(gpu, field->upload.tile_buffer, 0, listed * sizeof(u32), field->upload.tiles);
    for (size_t sent = 0; sent < field->upload.changed_count;) {
        sent += send_bricks(gpu, field, field->upload.changed + sent, field->upload.changed_count - sent);
    }
    if (listed != 0) {
        vxp_field_rebuild(gpu, field, listed, changed);
    }
    vxp_timer_stop(gpu);
    field->upload.cursor = terrain->revision;
}

void vxp_field_sync_all(vxp_world *world) {
    vxp_field_state *field;
    for (size_t cursor = 0; (field = vxp_object_next(world, &vxp_field_kind, &cursor)) != NULL;) {
        vxp_field_sync(world->gpu, field);
        if (field->terrain == NULL && !field->is_in_atlas) {
            field->is_in_atlas = vxp_atlas_copy_field(world, field->instance, field->occupancy);
        }
    }
}
