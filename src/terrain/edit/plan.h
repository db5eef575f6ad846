/* What an edit is going to change. All of it is worked out, and its memory found, before any cell changes. */
#ifndef VXP_TERRAIN_PLAN_H
#define VXP_TERRAIN_PLAN_H

#include "terrain/edit/edit.h"

/* A brick that the edit, or the search for loose cells, has come to. */
typedef struct vxp_touch {
    uint32_t brick;
    bool is_searched; /* Whether `open` is set. */
    vxp_bits edited;  /* The cells that the operation changes. */
    vxp_bits open;    /* Solid after it, and not yet reached by the search. */
    vxp_bits held;    /* Known to be joined to an anchor. */
} vxp_touch;

/* Some cells of one brick. */
typedef struct vxp_patch {
    uint32_t brick;
    vxp_bits cells;
} vxp_patch;

/* Cells that come loose together: a run of the plan's patches. */
typedef struct vxp_island {
    size_t first_patch, patch_count;
    uint32_t cells;
    bool crumbles;
} vxp_island;

typedef struct vxp_plan {
    vxp_world *world;
    vxp_terrain_state *terrain;
    const vxp_edit *edit;
    size_t touch_count; /* Of terrain->touches. */
    vxp_patch *patches;
    size_t patch_count, patch_capacity;
    vxp_island *islands;
    size_t island_count, island_capacity;
    vxp_piece_store pieces;
} vxp_plan;

vxp_result vxp_plan_add_touch(vxp_plan *plan, uint32_t brick);

/* The brick's touch, made if need be, and valid until another is; NULL when out of memory. */
static inline vxp_touch *vxp_plan_touch(vxp_plan *plan, uint32_t brick) {
    const vxp_terrain_state *terrain = plan->terrain;
    if (terrain->bricks[brick].touch == 0 && vxp_plan_add_touch(plan, brick) != VXP_OK) {
        return NULL;
    }
    return &terrain->touches[terrain->bricks[brick].touch - 1];
}

/* What paint makes of a solid cell. */
static inline vxp_cell vxp_painted(vxp_cell cell, vxp_cell paint) {
    return (vxp_cell){paint.r, paint.g, paint.b, paint.material != 0 ? paint.material : cell.material};
}

/* What a solid cell that the edit does not remove will be afterwards. */
static inline vxp_cell vxp_plan_cell(const vxp_plan *plan, uint32_t brick, uint32_t place) {
    const vxp_brick *held_in = &plan->terrain->bricks[brick];
    const vxp_cell cell = vxp_brick_cell(held_in, place);
    const bool is_painted = plan->edit->operation == VXP_EDIT_PAINT && held_in->touch != 0 &&
                            vxp_bits_has(&plan->terrain->touches[held_in->touch - 1].edited, place);
    return is_painted ? vxp_painted(cell, plan->edit->cell) : cell;
}

/* Marks the cells under the edit's shape or voxels as edited, whatever they hold. */
vxp_result vxp_plan_shape(vxp_plan *plan);

/* Finds the islands that the edit cuts off. */
vxp_result vxp_plan_islands(vxp_plan *plan);

/* Describes the islands that do not crumble, in `plan->pieces`. */
vxp_result vxp_plan_pieces(vxp_plan *plan);

/* Writes out a patch's cells as they will be, counted from `origin`, and returns the end of what it wrote. */
vxp_voxel *vxp_plan_list_cells(const vxp_plan *plan, uint32_t brick, const vxp_bits *cells, vxp_ivec3 origin,
                               vxp_voxel *voxels);

#endif
