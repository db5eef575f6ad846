/* What an edit is going to change. All of it is worked out, and its memory found, before any cell changes.
 *
 * The stages are vxp_plan_cells(); the search for loose cells, which adds islands; vxp_plan_commit(); and, after
 * success or failure, vxp_plan_release(). Start a plan with its first three fields. */
#ifndef VXP_TERRAIN_PLAN_H
#define VXP_TERRAIN_PLAN_H

#include "base/map.h"
#include "base/material.h"
#include "terrain/edit/edit.h"

#include <voxphys/shapes.h>

/* Some cells of one brick. */
typedef struct vxp_patch {
    vxp_ivec3 brick;
    vxp_bits cells;
} vxp_patch;

/* A brick in which the operation changes some cells. */
typedef struct vxp_edited_brick {
    vxp_patch patch;
    vxp_brick replacement; /* Unless the edit carves. */
} vxp_edited_brick;

/* Bricks of one page that are each one value, and that the operation changes whole. They cost a bit each. */
typedef struct vxp_edited_page {
    vxp_ivec3 page;
    bool is_whole;   /* The page itself is one value, and changes whole. */
    vxp_bits bricks; /* By their places in the page. */
} vxp_edited_page;

/* Cells that come loose together: a run of the plan's patches. */
typedef struct vxp_island {
    size_t first_patch, patch_count;
    uint64_t cells;
    vxp_region region; /* The smallest around them. */
    bool crumbles;
} vxp_island;

typedef struct vxp_plan {
    vxp_world *world;
    vxp_terrain_state *terrain;
    const vxp_edit *edit;
    uint32_t *removed_by_material; /* If set, 256 counts to which the carved cells are added. */

    vxp_edited_brick *bricks;
    size_t brick_count, brick_capacity;
    vxp_edited_page *pages;
    size_t page_count, page_capacity;
    vxp_map brick_numbers, page_numbers; /* From vxp_brick_key() to an index plus 1, after vxp_plan_index(). */

    vxp_patch *patches;
    size_t patch_count, patch_capacity;
    vxp_island *islands;
    size_t island_count, island_capacity;
    vxp_piece_store pieces;

    uint64_t edited_cells, crumbled_cells, piece_cells;
    size_t piece_count;    /* Of islands that do not crumble. */
    size_t searched_nodes; /* Of the support graph, as a measure of the work. */
    vxp_region region;     /* Around every cell that changes. */
} vxp_plan;

/* The key of a brick or a page in a map. */
static inline uint64_t vxp_brick_key(vxp_ivec3 at) {
    return (uint64_t)at.x | (uint64_t)at.y << 10 | (uint64_t)at.z << 20;
}

/* Finds the cells that the operation changes. */
vxp_result vxp_plan_cells(vxp_plan *plan);

/* Ends an island, whose patches have been added since `first_patch`. */
vxp_result vxp_plan_add_patch(vxp_plan *plan, const vxp_patch *patch);
vxp_result vxp_plan_add_island(vxp_plan *plan, size_t first_patch);

/* Describes the islands that do not crumble, in `plan->pieces`. */
vxp_result vxp_plan_hand_over(vxp_plan *plan);

/* The cells of the terrain that an island's own grid spans. It starts at a brick, so that bricks are copied whole. */
vxp_region vxp_island_grid(const vxp_terrain_state *terrain, const vxp_island *island);

/* Copies an island into an empty terrain of that size. */
vxp_result vxp_plan_copy_island(const vxp_plan *plan, const vxp_island *island, vxp_terrain_state *piece);

/* A piece with no voxels or boxes, whose first cell is `offset` in the terrain. */
vxp_piece vxp_plan_place_piece(const vxp_plan *plan, vxp_ivec3 offset, const vxp_mass *mass);

/* The number of cells that become debris. */
uint64_t vxp_plan_thrown_cells(const vxp_plan *plan);

/* Writes out `count` of those cells, in grid coordinates: all of them, or else an even sample. The choice and the order
 * are the same on every machine. */
void vxp_plan_throw(const vxp_plan *plan, size_t count, vxp_voxel *voxels);

/* Writes out a patch's cells as they will be, counted from `origin`, and returns the end of what it wrote. */
vxp_voxel *vxp_plan_list_cells(const vxp_plan *plan, const vxp_patch *patch, vxp_ivec3 origin, vxp_voxel *voxels);

void vxp_plan_commit(vxp_plan *plan);
void vxp_plan_release(vxp_plan *plan);

/* After the commit, and even after the release: fills in all of a zeroed report but `removed_by_material`. */
void vxp_plan_report(const vxp_plan *plan, vxp_edit_report *report);

/* Walks the bricks that the operation changes, with their changed cells. Start with a zeroed cursor. */
typedef struct vxp_plan_cursor {
    size_t brick, page;
    uint32_t place;
} vxp_plan_cursor;

bool vxp_plan_next_edited(const vxp_plan *plan, vxp_plan_cursor *cursor, vxp_patch *patch);

/* The terrain as the operation will leave it. The two views need vxp_plan_index() first. */
vxp_result vxp_plan_index(vxp_plan *plan);

/* The cells of a brick that the operation changes; NULL if there are none. */
const vxp_bits *vxp_plan_edited_cells(const vxp_plan *plan, vxp_ivec3 brick);

/* A brick with the colours and materials that its cells will have. Carved cells are still in it. Its data is borrowed.
 */
vxp_brick vxp_plan_colors(const vxp_plan *plan, vxp_ivec3 brick);

/* For the ways of selecting cells, in cover.c and stamp.c. */

vxp_result vxp_plan_shape(vxp_plan *plan);
vxp_result vxp_plan_stamp(vxp_plan *plan);

/* Whether the operation changes a cell that the shape covers. */
static inline bool vxp_plan_affects(const vxp_plan *plan, vxp_cell cell) {
    if (plan->edit->operation == VXP_EDIT_FILL || plan->edit->operation == VXP_EDIT_STAMP) {
        return cell.material == 0;
    }
    const vxp_material_desc *material = &plan->world->materials[cell.material];
    return cell.material != 0 && material->hardness <= plan->edit->power &&
           (!plan->edit->is_damage || vxp_least_strength(material) < VXP_UNBREAKABLE);
}

/* Each takes what the shape covers: some cells of a brick, or whole bricks that are each one value which the operation
 * affects. */
vxp_result vxp_plan_cover_cells(vxp_plan *plan, const vxp_patch *covered);
vxp_result vxp_plan_cover_bricks(vxp_plan *plan, const vxp_edited_page *covered);

/* Adds a brick whose changed cells are known, and opens its page. NULL when out of memory. */
vxp_edited_brick *vxp_plan_add_brick(vxp_plan *plan, const vxp_patch *changed);

/* What the operation makes of a cell that it affects. */
static inline vxp_cell vxp_edited_cell(const vxp_edit *edit, vxp_cell cell) {
    if (edit->operation == VXP_EDIT_CARVE) {
        return (vxp_cell){0};
    }
    const vxp_cell paint = edit->cell;
    return (vxp_cell){paint.r, paint.g, paint.b, paint.material != 0 ? paint.material : cell.material};
}

/* VXP_ERROR_LIMIT if more cells change than a report can count. */
vxp_result vxp_check_edit_size(vxp_world *world, uint64_t cells);

#endif
