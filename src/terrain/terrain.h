/* A terrain's cells, in bricks of 512: 8x8x8 in 3D and 32x16x1 in 2D, x fastest, as are the bricks themselves.
 *
 * Between calls the form is canonical: a brick has `data` only if its cells differ, and empty cells, among them those
 * of an edge brick that lie outside the grid, are all zero. */
#ifndef VXP_TERRAIN_TERRAIN_H
#define VXP_TERRAIN_TERRAIN_H

#include "base/objects.h"
#include "terrain/cells/bits.h"
#include "terrain/cells/region.h"

#include <voxphys/edit.h>
#include <voxphys/terrain.h>

typedef struct vxp_brick_data {
    vxp_bits solid;
    uint64_t hash; /* Of the cells; 0 until it is asked for. */
    vxp_cell cells[VXP_BRICK_CELLS];
} vxp_brick_data;

typedef struct vxp_brick {
    vxp_brick_data *data;
    /* Without data, every cell. With data, `material` is that of all solid cells, or 0 if they may differ. */
    vxp_cell uniform;
    uint32_t touch; /* During an edit, one more than the brick's place in the plan; otherwise 0. */
} vxp_brick;

enum { VXP_BRICK_CHANGED = 1, VXP_BRICK_SOLIDITY_CHANGED = 2 };

/* The last edit's loose pieces, with the arrays that they point into. */
typedef struct vxp_piece_store {
    vxp_piece *pieces;
    vxp_voxel *voxels;
    vxp_region *boxes;
    size_t count, box_count, box_capacity;
} vxp_piece_store;

typedef struct vxp_terrain_state {
    vxp_terrain_desc desc; /* The pose is current and normalized. */
    uint64_t id;
    uint32_t instance; /* Its index in the scene, which keeps the pose and the layers in step. */
    bool is_2d;
    uint64_t solid_cells;

    vxp_ivec3 brick_shift, brick_size; /* A brick's sides: log2 of them, and in cells. */
    vxp_ivec3 brick_grid;              /* Bricks along each axis. */
    uint32_t brick_count;
    vxp_brick *bricks;

    uint32_t *changed; /* Bricks changed since vxp_terrain_clear_changes(), each once. It has room for all. */
    size_t changed_count;
    uint8_t *change_flags; /* VXP_BRICK_* by brick. */

    void *mirror; /* The GPU's copy, if there is one. */
    void (*destroy_mirror)(vxp_world *world, void *mirror);

    struct vxp_touch *touches; /* Memory that one edit's plan leaves to the next. */
    size_t touch_capacity;
    vxp_piece_store pieces;
    struct vxp_outline *outlines; /* What the last vxp_terrain_trace_outlines() lent out. */
    vxp_vec3 *outline_points;
} vxp_terrain_state;

extern const vxp_object_kind vxp_terrain_kind;

vxp_result vxp_terrain_check_desc(vxp_world *world, const vxp_terrain_desc *desc);

/* Checks the desc and makes an empty terrain with no mirror. */
vxp_result vxp_terrain_make(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain_state **made);

/* Gives a zeroed state the desc, which has been checked, and empty bricks. */
vxp_result vxp_terrain_lay_out(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain_state *terrain);

/* The handle's terrain, or VXP_ERROR_HANDLE with a message. */
vxp_result vxp_terrain_get(vxp_world *world, vxp_terrain handle, vxp_terrain_state **terrain);

vxp_result vxp_terrain_check_region(vxp_world *world, const vxp_terrain_state *terrain, vxp_region region);
void vxp_terrain_clear_changes(vxp_terrain_state *terrain);
uint64_t vxp_terrain_cell_hash(vxp_terrain_state *terrain);

/* Frees an array of bricks with their data. NULL is allowed. */
void vxp_bricks_release(vxp_world *world, vxp_brick *bricks, uint32_t count);
void vxp_piece_store_release(vxp_world *world, vxp_piece_store *store);

/* Gives a brick data, with the same cells, so that changing it cannot fail. vxp_brick_settle() must follow. */
vxp_result vxp_brick_expand(vxp_world *world, vxp_brick *brick);

/* Drops data whose cells are all alike. */
void vxp_brick_settle(vxp_world *world, vxp_brick *brick);

/* Works out the solid bits and the shared material again, after the data's cells were written. */
void vxp_brick_refresh(vxp_brick *brick);

/* Whether a brick's worth of cells are all alike. */
bool vxp_cells_are_uniform(const vxp_cell *cells);

/* Copies out all of a brick's cells. */
void vxp_brick_read(const vxp_brick *brick, vxp_cell *cells);

/* Lists the brick as changed and counts its cells, if `cells`, which are about to replace its own, differ from them. */
bool vxp_brick_note_replacement(vxp_terrain_state *terrain, uint32_t brick, const vxp_cell *cells);

void vxp_brick_mark_changed(vxp_terrain_state *terrain, uint32_t brick, bool solidity_changed);

/* The bricks that hold a region of the grid that is not empty. */
vxp_region vxp_bricks_around(const vxp_terrain_state *terrain, vxp_region region);

/* The brick's cells that lie in `region`. */
vxp_bits vxp_brick_bits_in(const vxp_terrain_state *terrain, uint32_t brick, vxp_region region);

/* The smallest region of the grid around some of a brick's cells. */
vxp_region vxp_brick_region_of(const vxp_terrain_state *terrain, uint32_t brick, const vxp_bits *bits);

static inline bool vxp_cell_equal(vxp_cell a, vxp_cell b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.material == b.material;
}

static inline bool vxp_brick_solidity_changed(const vxp_terrain_state *terrain, uint32_t brick) {
    return (terrain->change_flags[brick] & VXP_BRICK_SOLIDITY_CHANGED) != 0;
}

/* The brick's first cell. */
static inline vxp_ivec3 vxp_brick_origin(const vxp_terrain_state *terrain, uint32_t brick) {
    const int32_t row = (int32_t)brick / terrain->brick_grid.x;
    return (vxp_ivec3){(int32_t)brick % terrain->brick_grid.x * terrain->brick_size.x,
                       row % terrain->brick_grid.y * terrain->brick_size.y,
                       row / terrain->brick_grid.y * terrain->brick_size.z};
}

/* The brick's 512 cells; or NULL, and then they are all `*uniform`. */
static inline const vxp_cell *vxp_brick_cells(const vxp_terrain_state *terrain, uint32_t brick, vxp_cell *uniform) {
    *uniform = terrain->bricks[brick].uniform;
    return terrain->bricks[brick].data != NULL ? terrain->bricks[brick].data->cells : NULL;
}

static inline const vxp_bits *vxp_brick_solid(const vxp_brick *brick) {
    return brick->data != NULL ? &brick->data->solid : brick->uniform.material != 0 ? &vxp_all_bits : &vxp_no_bits;
}

static inline bool vxp_brick_is_empty(const vxp_brick *brick) {
    return brick->data == NULL && brick->uniform.material == 0;
}

static inline vxp_cell vxp_brick_cell(const vxp_brick *brick, uint32_t place) {
    return brick->data != NULL ? brick->data->cells[place] : brick->uniform;
}

/* For a cell in the grid: its brick, and its place there. */
static inline uint32_t vxp_brick_of(const vxp_terrain_state *terrain, vxp_ivec3 cell) {
    const vxp_ivec3 shift = terrain->brick_shift;
    return (uint32_t)(((cell.z >> shift.z) * terrain->brick_grid.y + (cell.y >> shift.y)) * terrain->brick_grid.x +
                      (cell.x >> shift.x));
}

static inline uint32_t vxp_place_of(const vxp_terrain_state *terrain, vxp_ivec3 cell) {
    return (uint32_t)(terrain->is_2d ? (cell.x & 31) | (cell.y & 15) << 5
                                     : (cell.x & 7) | (cell.y & 7) << 3 | (cell.z & 7) << 6);
}

/* The cell at a place of the brick that starts at `origin`. */
static inline vxp_ivec3 vxp_cell_at_place(const vxp_terrain_state *terrain, vxp_ivec3 origin, uint32_t place) {
    const int32_t at = (int32_t)place;
    return vxp_ivec3_add(origin,
                         terrain->is_2d ? (vxp_ivec3){at & 31, at >> 5, 0} : (vxp_ivec3){at & 7, at >> 3 & 7, at >> 6});
}

/* A cell in the grid. */
static inline vxp_cell vxp_terrain_cell(const vxp_terrain_state *terrain, vxp_ivec3 cell) {
    return vxp_brick_cell(&terrain->bricks[vxp_brick_of(terrain, cell)], vxp_place_of(terrain, cell));
}

/* Any cell, the border included. In 2D its z is 0. */
static inline bool vxp_terrain_is_solid(const vxp_terrain_state *terrain, vxp_ivec3 cell) {
    if (!vxp_grid_holds(terrain->desc.size, cell)) {
        return terrain->desc.border == VXP_BORDER_SOLID;
    }
    return vxp_bits_has(vxp_brick_solid(&terrain->bricks[vxp_brick_of(terrain, cell)]), vxp_place_of(terrain, cell));
}

/* Between world space and the grid's, in which a cell measures 1. */
static inline vxp_vec3 vxp_terrain_to_cells(const vxp_terrain_state *terrain, vxp_vec3 point) {
    const vxp_vec3 local = vxp_pose_unapply(terrain->desc.pose, point);
    const float size = terrain->desc.cell_size;
    return (vxp_vec3){local.x / size, local.y / size, local.z / size};
}

static inline vxp_vec3 vxp_terrain_to_world(const vxp_terrain_state *terrain, vxp_vec3 point) {
    return vxp_pose_apply(terrain->desc.pose, vxp_scale(point, terrain->desc.cell_size));
}

#endif
