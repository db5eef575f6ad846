/* Which cells an edit's shape covers. All shapes are convex, so each row of the grid meets one in a single span. */
#ifndef VXP_TERRAIN_SHAPE_H
#define VXP_TERRAIN_SHAPE_H

#include "terrain/edit/edit.h"

/* The cells of a row from `first` to `last`; none if that runs backwards. */
typedef struct vxp_span {
    int16_t first, last;
} vxp_span;

/* A capsule's axis. */
typedef struct vxp_shape_axis {
    int64_t along[3], length;
    int64_t unit[3], unit_across[3]; /* Of `along`, and of its part across the rows. */
    int64_t length_across;
} vxp_shape_axis;

typedef struct vxp_placed_shape {
    const vxp_edit *edit;
    vxp_region bounds; /* In the grid, around all that it covers. May be empty. */
    vxp_shape_axis axis;
} vxp_placed_shape;

vxp_placed_shape vxp_shape_place(const vxp_edit *edit, vxp_ivec3 grid);

/* For a row within the bounds. A mask's span is that of its box. */
vxp_span vxp_shape_span(const vxp_placed_shape *shape, int32_t y, int32_t z);

/* For a cell in a mask's box. */
bool vxp_mask_holds(const vxp_edit *edit, vxp_ivec3 cell);

#endif
