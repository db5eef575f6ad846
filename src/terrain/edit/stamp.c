/* Plans a stamp: its voxels are chained by brick, and each brick is then made once. */
#include "base/check.h"
#include "base/memory.h"
#include "terrain/edit/plan.h"

typedef struct stamping {
    vxp_plan *plan;
    vxp_map last;      /* For each brick, its last voxel's index plus 1. */
    uint32_t *earlier; /* For each voxel, the same of the one before it in its brick, or 0. */
} stamping;

/* False if the voxel is empty or lands outside the grid. */
static bool find_cell(const vxp_plan *plan, size_t index, vxp_ivec3 *cell) {
    const vxp_voxel voxel = plan->edit->voxels.voxels[index];
    *cell = vxp_ivec3_add(plan->edit->offset, (vxp_ivec3){voxel.x, voxel.y, voxel.z});
    return voxel.cell.material != 0 && vxp_grid_holds(plan->terrain->desc.size, *cell);
}

static vxp_result stamp_brick(const stamping *stamp, vxp_ivec3 brick) {
    vxp_plan *plan = stamp->plan;
    const vxp_brick *old = vxp_terrain_brick(plan->terrain, brick);
    vxp_patch changed = {.brick = brick};
    vxp_cell cells[VXP_BRICK_CELLS];
    vxp_brick_read(old, cells);
    /* The chain runs backwards, so the first voxel of a cell is written last, and wins. */
    for (size_t link = vxp_map_get(&stamp->last, vxp_brick_key(brick)); link != 0; link = stamp->earlier[link - 1]) {
        vxp_ivec3 cell;
        find_cell(plan, link - 1, &cell);
        const uint32_t place = vxp_place_of(plan->terrain, cell);
        if (!vxp_bits_has(vxp_brick_solid(old), place)) {
            cells[place] = plan->edit->voxels.voxels[link - 1].cell;
            vxp_bits_set(&changed.cells, place);
        }
    }
    if (!vxp_bits_any(&changed.cells)) {
        return VXP_OK;
    }
    vxp_edited_brick *edited = vxp_plan_add_brick(plan, &changed);
    return edited != NULL ? vxp_brick_make(plan->world, cells, &edited->replacement) : VXP_ERROR_MEMORY;
}

static vxp_result stamp_all(stamping *stamp) {
    const vxp_plan *plan = stamp->plan;
    vxp_ivec3 cell;
    for (size_t i = 0; i < plan->edit->voxels.count; i++) {
        if (find_cell(plan, i, &cell)) {
            const uint64_t key = vxp_brick_key(vxp_brick_of(plan->terrain, cell));
            stamp->earlier[i] = (uint32_t)vxp_map_get(&stamp->last, key);
            VXP_TRY(vxp_map_set(plan->world, &stamp->last, key, i + 1));
        }
    }
    for (size_t i = 0; i < plan->edit->voxels.count; i++) {
        if (stamp->earlier[i] == 0 && find_cell(plan, i, &cell)) {
            VXP_TRY(stamp_brick(stamp, vxp_brick_of(plan->terrain, cell)));
        }
    }
    return VXP_OK;
}

vxp_result vxp_plan_stamp(vxp_plan *plan) {
    stamping stamp = {.plan = plan, .earlier = vxp_allocate(plan->world, plan->edit->voxels.count, sizeof(uint32_t))};
    const vxp_result result = stamp.earlier != NULL ? stamp_all(&stamp) : VXP_ERROR_MEMORY;
    vxp_map_release(plan->world, &stamp.last);
    vxp_release(plan->world, stamp.earlier);
    return result;
}
