/* The kernels and working memory that turn a mesh into a list of voxels. */
#ifndef VXP_VOXELS_VOXELIZER_H
#define VXP_VOXELS_VOXELIZER_H

#include "gpu/scan.h"
#include "voxels/voxels.h"

#include "voxels/voxelize_shared.h"

typedef enum vxp_voxelize_pass {
    VXP_FIND_BOUNDS,
    VXP_FIT_GRID,
    VXP_CLEAR_SHELL,
    VXP_COUNT_TILES,
    VXP_PLAN_TILES,
    VXP_MARK_SHELL,
    VXP_COUNT_SHELL,
    VXP_CLEAR_PAINT,
    VXP_PAINT_SHELL,
    VXP_PLAN_VOXELS,
    VXP_EMIT_VOXELS,
    VXP_WIND_COLUMNS, /* This and the rest are for solids alone. */
    VXP_FILL_INSIDE,
    VXP_SETTLE_DOUBTS,
    VXP_COUNT_SOLID,
    VXP_VOXELIZE_PASS_COUNT
} vxp_voxelize_pass;

typedef struct vxp_voxelizer {
    vxp_ivec3 max_size;
    bool is_solid;
    const vxp_kernel *kernels[VXP_VOXELIZE_PASS_COUNT];
    vxp_scan scan;
    vxp_texture bits;
    vxp_buffer bounds, tiles, ranks, colors;
    vxp_buffer rows, crossings; /* For solids alone. */
} vxp_voxelizer;

/* How much a grid of some size needs: along x alone, and over all its shell planes. */
typedef struct vxp_grid_extent {
    uint32_t rows, row_words, columns, words;
} vxp_grid_extent;

vxp_grid_extent vxp_grid_extent_of(vxp_ivec3 size, bool is_solid);

/* Inside a guard. `*voxelizer` is set even on failure, and is then destroyed as usual. */
vxp_result vxp_voxelizer_create(vxp_world *world, const vxp_voxels_desc *desc, vxp_voxelizer **voxelizer);

/* NULL is allowed. */
void vxp_voxelizer_destroy(vxp_world *world, vxp_voxelizer *voxelizer);

#endif
