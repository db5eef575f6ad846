/* A terrain's life and settings. */
#include "terrain/terrain.h"

#include "base/check.h"
#include "base/memory.h"
#include "terrain/cells/change.h"

#include <string.h>

void vxp_terrain_release(vxp_world *world, vxp_terrain_state *terrain) {
    const size_t page_count = terrain->pages != NULL ? (size_t)vxp_grid_cells(terrain->page_grid) : 0;
    for (size_t i = 0; i < page_count; i++) {
        vxp_page_release(world, &terrain->pages[i]);
    }
    vxp_terrain_unlist(world, terrain);
    vxp_release(world, terrain->pages);
    vxp_release(world, terrain->moments);
    vxp_release(world, terrain->boxes);
    vxp_release(world, terrain->desc.anchors);
    vxp_piece_store_release(world, &terrain->pieces);
    vxp_release(world, terrain->outlines);
    vxp_release(world, terrain->outline_points);
    *terrain = (vxp_terrain_state){0};
}

static void finish_terrain(vxp_world *world, void *object) {
    vxp_terrain_state *terrain = object;
    if (terrain->destroy_dense_fields != NULL) {
        terrain->destroy_dense_fields(world, terrain->dense_fields);
    }
    vxp_terrain_release(world, terrain);
}

const vxp_object_kind vxp_terrain_kind = {"terrain", finish_terrain};

vxp_terrain_desc vxp_terrain_desc_default(void) {
    return (vxp_terrain_desc){.cookie = VXP_COOKIE,
                              .cell_size = 1.0f,
                              .pose = vxp_pose_at((vxp_vec3){0.0f, 0.0f, 0.0f}),
                              .layers = 1,
                              .max_distance = VXP_DISTANCE_AUTO,
                              .min_piece_cells = 1,
                              .anchor_ground = true,
                              .collision_mask = VXP_ALL_LAYERS};
}

static bool is_2d(const vxp_terrain_desc *desc) {
    return desc->size.z == 1 && desc->dimensions != VXP_DIMENSIONS_3D;
}

static vxp_result check_size(vxp_world *world, vxp_ivec3 size, bool is_flat) {
    VXP_REQUIRE(world, size.x > 0 && size.y > 0 && size.z > 0,
                "desc.size is %d x %d x %d; each side must be at least 1 (z is 1 in 2D)", size.x, size.y, size.z);
    const int32_t side = is_flat ? VXP_MAX_TERRAIN_SIDE_2D : VXP_MAX_LARGE_TERRAIN_SIDE;
    if (size.x > side || size.y > side || size.z > side || vxp_grid_cells(size) > VXP_MAX_LARGE_TERRAIN_CELLS) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT,
                        "desc.size is %d x %d x %d; the limits are %d per side and %llu cells, so use several terrains",
                        size.x, size.y, size.z, side, (unsigned long long)VXP_MAX_LARGE_TERRAIN_CELLS);
    }
    return VXP_OK;
}

static vxp_result check_inside(vxp_world *world, const char *name, vxp_region region, vxp_ivec3 grid) {
    const vxp_ivec3 min = region.min, size = region.size;
    VXP_REQUIRE(world,
                min.x >= 0 && min.y >= 0 && min.z >= 0 && size.x >= 0 && size.y >= 0 && size.z >= 0 &&
                    size.x <= grid.x - min.x && size.y <= grid.y - min.y && size.z <= grid.z - min.z,
                "%s has %d x %d x %d cells from (%d, %d, %d); it must lie inside the terrain's %d x %d x %d", name,
                size.x, size.y, size.z, min.x, min.y, min.z, grid.x, grid.y, grid.z);
    return VXP_OK;
}

vxp_result vxp_terrain_check_region(vxp_world *world, const vxp_terrain_state *terrain, vxp_region region) {
    return check_inside(world, "region", region, terrain->desc.size);
}

vxp_result vxp_terrain_check_desc(vxp_world *world, const vxp_terrain_desc *desc) {
    VXP_REQUIRE_DESC(world, desc, vxp_terrain_desc);
    VXP_TRY(check_size(world, desc->size, is_2d(desc)));
    VXP_REQUIRE(
        world,
        desc->dimensions == VXP_DIMENSIONS_AUTO || desc->dimensions == VXP_DIMENSIONS_3D ||
            (desc->dimensions == VXP_DIMENSIONS_2D && desc->size.z == 1),
        "desc.dimensions is %d; use VXP_DIMENSIONS_AUTO, VXP_DIMENSIONS_3D, or VXP_DIMENSIONS_2D with a size.z of 1",
        (int)desc->dimensions);
    VXP_REQUIRE(world, !desc->is_dynamic || desc->border != VXP_BORDER_SOLID,
                "desc.is_dynamic is set, and a body cannot have a solid border; use VXP_BORDER_OPEN");
    VXP_TRY(vxp_check_float(world, "desc.cell_size", desc->cell_size, 1.0e-4f, 1.0e4f));
    VXP_TRY(vxp_check_pose(world, "desc.pose", desc->pose));
    VXP_TRY(vxp_check_int(world, "desc.border", desc->border, VXP_BORDER_OPEN, VXP_BORDER_SOLID));
    if (desc->max_distance != VXP_DISTANCE_AUTO && desc->max_distance != VXP_DISTANCE_FULL) {
        VXP_TRY(vxp_check_float(world, "desc.max_distance", desc->max_distance, 1.0f, VXP_MAX_TERRAIN_SIDE_2D));
    }
    VXP_TRY(vxp_check_int(world, "desc.loose", desc->loose, VXP_LOOSE_STAY, VXP_LOOSE_FALL));
    VXP_TRY(vxp_check_int(world, "desc.min_piece_cells", desc->min_piece_cells, 1, VXP_MAX_TERRAIN_CELLS));
    VXP_TRY(vxp_check_int(world, "desc.anchor_count", desc->anchor_count, 0, VXP_MAX_ANCHORS));
    for (uint32_t i = 0; i < desc->anchor_count; i++) {
        VXP_TRY(check_inside(world, "a region of desc.anchors", desc->anchors[i], desc->size));
    }
    return VXP_OK;
}

static vxp_result keep_settings(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain_settings *settings) {
    *settings = (vxp_terrain_settings){.size = desc->size,
                                       .cell_size = desc->cell_size,
                                       .pose = desc->pose,
                                       .border = desc->border,
                                       .layers = desc->layers,
                                       .max_distance = desc->max_distance,
                                       .loose = desc->loose,
                                       .min_piece_cells = desc->min_piece_cells,
                                       .anchor_ground = desc->anchor_ground,
                                       .anchor_count = desc->anchor_count,
                                       .key = desc->key,
                                       .has_own_key = desc->key != 0,
                                       .user_data = desc->user_data,
                                       .is_dynamic = desc->is_dynamic,
                                       .collision_mask = desc->collision_mask};
    if (desc->anchor_count > 0) {
        settings->anchors = vxp_allocate(world, desc->anchor_count, sizeof *settings->anchors);
        if (settings->anchors == NULL) {
            return VXP_ERROR_MEMORY;
        }
        memcpy(settings->anchors, desc->anchors, desc->anchor_count * sizeof *settings->anchors);
    }
    return VXP_OK;
}

vxp_terrain_desc vxp_terrain_describe(const vxp_terrain_state *terrain) {
    const vxp_terrain_settings *settings = &terrain->desc;
    vxp_terrain_desc desc = {.cookie = VXP_COOKIE,
                             .size = settings->size,
                             .cell_size = settings->cell_size,
                             .pose = settings->pose,
                             .border = settings->border,
                             .layers = settings->layers,
                             .max_distance = settings->max_distance,
                             .loose = settings->loose,
                             .min_piece_cells = settings->min_piece_cells,
                             .anchor_ground = settings->anchor_ground,
                             .anchor_count = settings->anchor_count,
                             .dimensions = vxp_terrain_dimensions(terrain),
                             .key = settings->key,
                             .user_data = settings->user_data,
                             .is_dynamic = settings->is_dynamic,
                             .collision_mask = settings->collision_mask};
    for (uint32_t i = 0; i < settings->anchor_count; i++) {
        desc.anchors[i] = settings->anchors[i];
    }
    return desc;
}

vxp_result vxp_terrain_lay_out(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain_state *terrain) {
    VXP_TRY(keep_settings(world, desc, &terrain->desc));
    terrain->is_2d = is_2d(desc);
    const vxp_ivec3 shift = terrain->is_2d ? (vxp_ivec3){5, 4, 0} : (vxp_ivec3){3, 3, 3};
    terrain->brick_shift = shift;
    terrain->brick_size = (vxp_ivec3){1 << shift.x, 1 << shift.y, 1 << shift.z};
    const vxp_region bricks = vxp_bricks_around(terrain, (vxp_region){.size = desc->size});
    const vxp_region pages = vxp_pages_around(bricks);
    terrain->brick_grid = bricks.size;
    terrain->page_grid = pages.size;
    terrain->pages = vxp_allocate(world, (size_t)vxp_grid_cells(pages.size), sizeof *terrain->pages);
    if (terrain->pages == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_page *page = terrain->pages;
    vxp_ivec3 at = pages.min;
    do {
        const vxp_ivec3 size = vxp_page_bricks(terrain, at).size;
        *page++ = (vxp_page){.size = {(uint8_t)size.x, (uint8_t)size.y, (uint8_t)size.z}};
    } while (vxp_region_step(pages, &at));
    return VXP_OK;
}

vxp_result vxp_terrain_make(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain_state **made) {
    VXP_TRY(vxp_terrain_check_desc(world, desc));
    uint64_t id;
    vxp_terrain_state *terrain = vxp_object_create(world, &vxp_terrain_kind, sizeof *terrain, &id);
    if (terrain == NULL) {
        return VXP_ERROR_MEMORY;
    }
    VXP_TRY(vxp_object_keep(world, &vxp_terrain_kind, id, vxp_terrain_lay_out(world, desc, terrain), &terrain->id));
    terrain->desc.pose = vxp_pose_normalize(desc->pose);
    vxp_change_begin(world);
    vxp_terrain_note_change(world, terrain, true);
    *made = terrain;
    return VXP_OK;
}

vxp_result vxp_terrain_get(vxp_world *world, vxp_terrain handle, vxp_terrain_state **terrain) {
    *terrain = vxp_object_get(world, &vxp_terrain_kind, handle.id, "terrain");
    return *terrain != NULL ? VXP_OK : VXP_ERROR_HANDLE;
}

const vxp_terrain_state *vxp_terrain_find(const vxp_world *world, vxp_world *speaker, vxp_terrain handle) {
    return speaker != NULL ? vxp_object_get(speaker, &vxp_terrain_kind, handle.id, "terrain")
                           : vxp_object_find(world, &vxp_terrain_kind, handle.id);
}

static vxp_result get_info(vxp_world *speaker, const vxp_world *world, vxp_terrain terrain, vxp_terrain_info *info) {
    const vxp_terrain_state *state = vxp_terrain_find(world, speaker, terrain);
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_POINTER(speaker, info);
    *info = (vxp_terrain_info){.size = state->desc.size,
                               .cell_size = state->desc.cell_size,
                               .pose = state->desc.pose,
                               .solid_cells = state->solid_cells,
                               .dimensions = vxp_terrain_dimensions(state),
                               .layers = state->desc.layers,
                               .key = state->desc.key,
                               .user_data = state->desc.user_data,
                               .is_dynamic = state->desc.is_dynamic};
    return VXP_OK;
}

vxp_result vxp_terrain_get_info(vxp_world *world, vxp_terrain terrain, vxp_terrain_info *info) {
    VXP_RUN_QUERY(world, get_info, terrain, info);
}
