/* Terrain: a grid of cells in CPU memory. edit.h changes it, query.h asks about it, snapshot.h saves it. */
#ifndef VOXPHYS_TERRAIN_H
#define VOXPHYS_TERRAIN_H

#include "base.h"

/* The limits of a terrain, in cells. A 3D terrain can be 8192 x 1024 x 8192. */
#define VXP_MAX_TERRAIN_SIDE_2D 16384
#define VXP_MAX_LARGE_TERRAIN_SIDE 8192
#define VXP_MAX_LARGE_TERRAIN_CELLS (UINT64_C(1) << 36)
/* The limits of dense grids, such as a distance field. A 3D terrain past either of them is called large. */
#define VXP_MAX_TERRAIN_SIDE_3D 2048
#define VXP_MAX_TERRAIN_CELLS (1 << 28)
#define VXP_MAX_ANCHORS 32

/* Values of `max_distance`: 32 cells in 2D and 8 in 3D; and as far as the terrain reaches. */
#define VXP_DISTANCE_AUTO (-1.0f)
#define VXP_DISTANCE_FULL 1.0e30f

/* What lies outside the grid. In 2D only x and y count. */
typedef enum vxp_border { VXP_BORDER_OPEN = 0, VXP_BORDER_SOLID = 1 } vxp_border;

/* What becomes of cells that an edit leaves with no path, face to face, to an anchor. */
typedef enum vxp_loose_policy {
    VXP_LOOSE_STAY = 0,     /* They hang in the air, and edits do not look for them. */
    VXP_LOOSE_CRUMBLE = 1,  /* They leave the terrain as the edit's debris. */
    VXP_LOOSE_HAND_OVER = 2 /* They leave the terrain as the pieces in the edit's report. */
} vxp_loose_policy;

typedef struct vxp_terrain_desc {
    uint32_t cookie;
    /* In cells. Required. A z of 1 makes a 2D terrain, which queries and debris meet as a prism, endless along z. */
    vxp_ivec3 size;
    float cell_size; /* World units, 0.0001 to 10,000. Default 1. */
    /* Of the grid's minimum corner: cell (i, j, k) spans i to i + 1 times cell_size in its space. Default: none. */
    vxp_pose pose;
    vxp_border border; /* Default VXP_BORDER_OPEN. */
    uint64_t layers;   /* Default 1. */
    /* How far the distance field reaches from the surface: 1 to 16,384 cells, VXP_DISTANCE_FULL, or the default,
     * VXP_DISTANCE_AUTO. */
    float max_distance;
    vxp_loose_policy loose;   /* Default VXP_LOOSE_STAY. */
    uint32_t min_piece_cells; /* With VXP_LOOSE_HAND_OVER, smaller pieces crumble. Default 1. */
    /* Anchors are the bottom layer of cells if this is set (the default), cells that touch a solid border, cells of an
     * anchor material, and cells in the first `anchor_count` (default 0) regions of `anchors`. */
    bool anchor_ground;
    uint32_t anchor_count;
    vxp_region anchors[VXP_MAX_ANCHORS];
} vxp_terrain_desc;

typedef struct vxp_terrain_info {
    vxp_ivec3 size;  /* In cells. */
    float cell_size; /* World units. */
    vxp_pose pose;
    uint64_t solid_cells;
} vxp_terrain_info;

VXP_API vxp_terrain_desc vxp_terrain_desc_default(void);

/* The terrain starts empty. The world owns it. */
VXP_API vxp_result vxp_terrain_create(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain *terrain);
VXP_API vxp_result vxp_terrain_destroy(vxp_world *world, vxp_terrain terrain);
VXP_API vxp_result vxp_terrain_get_info(vxp_world *world, vxp_terrain terrain, vxp_terrain_info *info);

/* Moves the terrain. Its cells and its hash stay as they are. */
VXP_API vxp_result vxp_terrain_set_pose(vxp_world *world, vxp_terrain terrain, vxp_pose pose);

/* Replace or copy out the cells of a region inside the grid. `cells` has one for each, x fastest, then y (upwards),
 * then z. A write ignores hardness, throws no debris and loosens nothing. Empty cells read as all zero. */
VXP_API vxp_result vxp_terrain_write(vxp_world *world, vxp_terrain terrain, vxp_region region, const vxp_cell *cells);
VXP_API vxp_result vxp_terrain_read(vxp_world *world, vxp_terrain terrain, vxp_region region, vxp_cell *cells);

/* A hash of the size and the cells, the same on every machine however they came to be. */
VXP_API vxp_result vxp_terrain_hash(vxp_world *world, vxp_terrain terrain, uint64_t *hash);

#endif
