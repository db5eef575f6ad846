/* Terrain: a grid of cells in CPU memory. edit.h changes it, query.h reads it, and snapshot.h saves it. */
#ifndef VOXPHYS_TERRAIN_H
#define VOXPHYS_TERRAIN_H

#include "base.h"

/* The limits of a terrain, in cells. A 3D terrain can be 8192 x 1024 x 8192. */
#define VXP_MAX_TERRAIN_SIDE_2D 16384
#define VXP_MAX_LARGE_TERRAIN_SIDE 8192
#define VXP_MAX_LARGE_TERRAIN_CELLS (UINT64_C(1) << 36)
/* The limits of dense grids, such as a distance field. A 3D terrain that exceeds either of them is called large. */
#define VXP_MAX_TERRAIN_SIDE_3D 2048
#define VXP_MAX_TERRAIN_CELLS (1 << 28)
#define VXP_MAX_ANCHORS 32

/* Special values of `max_distance`. AUTO is 32 cells in 2D and 8 in 3D. FULL covers the whole terrain. */
#define VXP_DISTANCE_AUTO (-1.0f)
#define VXP_DISTANCE_FULL 1.0e30f

/* What lies outside the grid. In 2D only x and y count. */
typedef enum vxp_border { VXP_BORDER_OPEN = 0, VXP_BORDER_SOLID = 1 } vxp_border;

/* What happens to cells that an edit disconnects from all anchors. Cells are connected by shared faces. A body has no
 * anchors, and keeps its largest part instead. Under the last two policies, so does any terrain without anchors. */
typedef enum vxp_loose_policy {
    VXP_LOOSE_STAY = 0,      /* They stay in the air, and edits do not search for them. */
    VXP_LOOSE_CRUMBLE = 1,   /* They leave the terrain as the edit's debris. */
    VXP_LOOSE_HAND_OVER = 2, /* They leave the terrain as the pieces in the edit's report. */
    VXP_LOOSE_SPLIT = 3,     /* They become new terrains, which the game moves. */
    VXP_LOOSE_FALL = 4       /* They become new terrains, which the world moves as rigid bodies. */
} vxp_loose_policy;

/* Queries, bodies and debris treat a 2D terrain as infinitely deep along its z axis. */
typedef enum vxp_dimensions {
    VXP_DIMENSIONS_AUTO = 0, /* 2D if size.z is 1, and otherwise 3D. */
    VXP_DIMENSIONS_2D = 2,   /* size.z must be 1. */
    VXP_DIMENSIONS_3D = 3    /* With a size.z of 1, a slab that is one cell thick. */
} vxp_dimensions;

typedef struct vxp_terrain_desc {
    uint32_t cookie;
    /* In cells. Required. A z of 1 makes a 2D terrain, unless `dimensions` says otherwise. */
    vxp_ivec3 size;
    float cell_size; /* World units, 0.0001 to 10,000. Default 1. */
    /* The pose of the grid's minimum corner. In its space, cell (i, j, k) starts at (i, j, k) times cell_size. Default:
     * the origin. */
    vxp_pose pose;
    vxp_border border; /* Default VXP_BORDER_OPEN. */
    uint64_t layers;   /* Default 1. */
    /* The range of the terrain's distance field: 1 to 16,384 cells, VXP_DISTANCE_FULL, or the default,
     * VXP_DISTANCE_AUTO. */
    float max_distance;
    vxp_loose_policy loose;   /* Default VXP_LOOSE_STAY. */
    uint32_t min_piece_cells; /* Smaller pieces crumble. Default 1. */
    /* Anchors are the bottom layer of cells if this is set (the default), cells that touch a solid border, cells of an
     * anchor material, and cells in the first `anchor_count` (default 0) regions of `anchors`. */
    bool anchor_ground;
    uint32_t anchor_count;
    vxp_region anchors[VXP_MAX_ANCHORS];
    vxp_dimensions dimensions; /* Default VXP_DIMENSIONS_AUTO. */
    /* Identifies the terrain in saves and between machines, and must be unique among the world's terrains. With the
     * default, 0, the world gives it the next unused number, counting from 1. */
    uint64_t key;
    void *user_data; /* For the game. It is not saved. Default NULL. */
    bool is_dynamic; /* The world moves it as a rigid body (see body.h). It needs an open border. Default false. */
    /* While it is a body, it collides with the terrains and colliders on these layers. Default VXP_ALL_LAYERS. */
    uint64_t collision_mask;
} vxp_terrain_desc;

typedef struct vxp_terrain_info {
    vxp_ivec3 size;  /* In cells. */
    float cell_size; /* World units. */
    vxp_pose pose;
    uint64_t solid_cells;
    vxp_dimensions dimensions; /* VXP_DIMENSIONS_2D or VXP_DIMENSIONS_3D. */
    uint64_t layers, key;
    void *user_data;
    bool is_dynamic;
} vxp_terrain_info;

VXP_API vxp_terrain_desc vxp_terrain_desc_default(void);

/* The terrain starts empty. The world owns it. */
VXP_API vxp_result vxp_terrain_create(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain *terrain);
VXP_API vxp_result vxp_terrain_destroy(vxp_world *world, vxp_terrain terrain);
VXP_API vxp_result vxp_terrain_get_info(vxp_world *world, vxp_terrain terrain, vxp_terrain_info *info);

/* Moves the terrain, without changing its cells or its hash. Queries and edits use the new pose immediately. For debris
 * and bodies, the terrain sweeps to the pose at a constant speed, and arrives at the end of the next step. A terrain
 * that moves more than 64 cells in a tick teleports instead. A body always teleports, and keeps its velocity. */
VXP_API vxp_result vxp_terrain_set_pose(vxp_world *world, vxp_terrain terrain, vxp_pose pose);

/* Does the same for `count` terrains, each with its own pose. If any handle or pose is invalid, no terrain moves. */
VXP_API vxp_result vxp_terrains_move(vxp_world *world, const vxp_terrain *terrains, const vxp_pose *poses,
                                     size_t count);

/* Moves the terrain without a sweep, so it pushes nothing along the path. */
VXP_API vxp_result vxp_terrain_teleport(vxp_world *world, vxp_terrain terrain, vxp_pose pose);

VXP_API vxp_result vxp_terrain_set_layers(vxp_world *world, vxp_terrain terrain, uint64_t layers);
VXP_API vxp_result vxp_terrain_set_user_data(vxp_world *world, vxp_terrain terrain, void *user_data);

/* Returns the terrain with that key, or the null handle if there is none. */
VXP_API vxp_result vxp_world_find_terrain(vxp_world *world, uint64_t key, vxp_terrain *terrain);

/* These write or read the cells of a region inside the grid. `cells` is a dense array in which x varies fastest, then y
 * (upwards), then z. A write ignores hardness, throws no debris and cuts no cells loose. Empty cells read as all
 * zero. */
VXP_API vxp_result vxp_terrain_write(vxp_world *world, vxp_terrain terrain, vxp_region region, const vxp_cell *cells);
VXP_API vxp_result vxp_terrain_read(vxp_world *world, vxp_terrain terrain, vxp_region region, vxp_cell *cells);

/* Returns a hash of the size and the cells. It is the same on every machine, and does not depend on the edit
 * history. */
VXP_API vxp_result vxp_terrain_hash(vxp_world *world, vxp_terrain terrain, uint64_t *hash);

#endif
