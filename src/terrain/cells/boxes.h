/* Covers solid cells with few boxes. */
#ifndef VXP_TERRAIN_BOXES_H
#define VXP_TERRAIN_BOXES_H

#include "terrain/terrain.h"

/* Appends boxes that cover the solid cells of a region, which is not empty, exactly and without overlap. */
vxp_result vxp_merge_boxes(vxp_world *world, const vxp_terrain_state *terrain, vxp_region region, vxp_box_list *boxes);

#endif
