/* A terrain's life and settings. */
#include "terrain/terrain.h"

#include "base/check.h"
#include "base/memory.h"

static void finish_terrain(vxp_world *world, void *object) {
    vxp_terrain_state *terrain = object;
    if (terrain->destroy_mirror != NULL) {
        terrain->destroy_mirror(world, terrain->mirror);
    }
    vxp_bricks_release(world, terrain->bricks, terrain->brick_count);
    vxp_piece_store_release(world, &terrain->pieces);
    vxp_release(world, terrain->changed);
    vxp_release(world, terrain->change_flags);
    vxp_release(world, terrain->touches);
    vxp_release(world, terrain->outlines);
    vxp_release(world, terrain->outline_points);
}

const vxp_object_kind vxp_terrain_kind = {"terrain", finish_terrain};

vxp_terrain_desc vxp_terrain_desc_default(void) {
    return (vxp_terrain_desc){.cookie = VXP_COOKIE,
                              .cell_size = 1.0f,
                              .pose = vxp_pose_at((vxp_vec3){0.0f, 0.0f, 0.0f}),
                              .layers = 1,
                              .max_distance = VXP_DISTANCE_AUTO,
                              .min_piece_cells = 1,
                              .anchor_ground = true};
}

static vxp_result check_size(vxp_world *world, vxp_ivec3 size) {
    VXP_REQUIRE(world, size.x > 0 && size.y > 0 && size.z > 0,
                "desc.size is %d x %d x %d; each side must be at least 1 (z is 1 in 2D)", size.x, size.y, size.z);
    const int32_t side = size.z == 1 ? VXP_MAX_TERRAIN_SIDE_2D : VXP_MAX_TERRAIN_SIDE_3D;
    if (size.x > side || size.y > side || size.z > side || vxp_grid_cells(size) > VXP_MAX_TERRAIN_CELLS) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT,
                        "desc.size is %d x %d x %d; the limits are %d a side and %d cells, so use several terrains",
                        size.x, size.y, size.z, side, VXP_MAX_TERRAIN_CELLS);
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
    VXP_TRY(check_size(world, desc->size));
    VXP_TRY(vxp_check_float(world, "desc.cell_size", desc->cell_size, 1.0e-4f, 1.0e4f));
    VXP_TRY(vxp_check_pose(world, "desc.pose", desc->pose));
    VXP_TRY(vxp_check_int(world, "desc.border", desc->border, VXP_BORDER_OPEN, VXP_BORDER_SOLID));
    if (desc->max_distance != VXP_DISTANCE_AUTO && desc->max_distance != VXP_DISTANCE_FULL) {
        VXP_TRY(vxp_check_float(world, "desc.max_distance", desc->max_distance, 1.0f, VXP_MAX_TERRAIN_SIDE_2D));
    }
    VXP_TRY(vxp_check_int(world, "desc.loose", desc->loose, VXP_LOOSE_STAY, VXP_LOOSE_HAND_OVER));
    VXP_TRY(vxp_check_int(world, "desc.min_piece_cells", desc->min_piece_cells, 1, VXP_MAX_TERRAIN_CELLS));
    VXP_TRY(vxp_check_int(world, "desc.anchor_count", desc->anchor_count, 0, VXP_MAX_ANCHORS));
    for (uint32_t i = 0; i < desc->anchor_count; i++) {
        VXP_TRY(check_inside(world, "a region of desc.anchors", desc->anchors[i], desc->size));
    }
    return VXP_OK;
}

vxp_result vxp_terrain_lay_out(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain_state *terrain) {
    terrain->desc = *desc;
    terrain->is_2d = desc->size.z == 1;
    const vxp_ivec3 shift = terrain->is_2d ? (vxp_ivec3){5, 4, 0} : (vxp_ivec3){3, 3, 3};
    terrain->brick_shift = shift;
    terrain->brick_size = (vxp_ivec3){1 << shift.x, 1 << shift.y, 1 << shift.z};
    terrain->brick_grid = vxp_bricks_around(terrain, (vxp_region){.size = desc->size}).size;
    terrain->brick_count = (uint32_t)vxp_grid_cells(terrain->brick_grid);
    terrain->bricks = vxp_allocate(world, terrain->brick_count, sizeof *terrain->bricks);
    return terrain->bricks != NULL ? VXP_OK : VXP_ERROR_MEMORY;
}

vxp_result vxp_terrain_make(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain_state **made) {
    VXP_TRY(vxp_terrain_check_desc(world, desc));
    uint64_t id;
    vxp_terrain_state *terrain = vxp_object_create(world, &vxp_terrain_kind, sizeof *terrain, &id);
    if (terrain == NULL) {
        return VXP_ERROR_MEMORY;
    }
    if (vxp_terrain_lay_out(world, desc, terrain) == VXP_OK) {
        terrain->changed = vxp_allocate(world, terrain->brick_count, sizeof *terrain->changed);
        terrain->change_flags = vxp_allocate(world, terrain->brick_count, sizeof *terrain->change_flags);
    }
    if (terrain->changed == NULL || terrain->change_flags == NULL) {
        vxp_object_destroy(world, &vxp_terrain_kind, id);
        return VXP_ERROR_MEMORY;
    }
    terrain->desc.pose = vxp_pose_normalize(desc->pose);
    terrain->id = id;
    *made = terrain;
    return VXP_OK;
}

vxp_result vxp_terrain_get(vxp_world *world, vxp_terrain handle, vxp_terrain_state **terrain) {
    *terrain = vxp_object_get(world, &vxp_terrain_kind, handle.id, "terrain");
    return *terrain != NULL ? VXP_OK : VXP_ERROR_HANDLE;
}

vxp_result vxp_terrain_get_info(vxp_world *world, vxp_terrain terrain, vxp_terrain_info *info) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_REQUIRE_POINTER(world, info);
    *info = (vxp_terrain_info){state->desc.size, state->desc.cell_size, state->desc.pose, state->solid_cells};
    return VXP_OK;
}
