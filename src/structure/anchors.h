/* What holds a terrain up: its ground, a solid border, anchor regions and anchor materials. */
#ifndef VXP_STRUCTURE_ANCHORS_H
#define VXP_STRUCTURE_ANCHORS_H

#include "terrain/edit/plan.h"

/* Whether the terrain has a ground, a solid border or regions that anchor it. */
bool vxp_has_anchor_positions(const vxp_terrain_state *terrain);

/* Whether some of the cells are anchors by their position. */
bool vxp_is_anchored_by_position(const vxp_terrain_state *terrain, const vxp_patch *patch);

/* Whether a solid cell is an anchor. One outside the grid is part of a solid border. */
bool vxp_is_anchor_cell(const vxp_world *world, const vxp_terrain_state *terrain, vxp_ivec3 cell);

bool vxp_world_has_anchor_material(const vxp_world *world);

/* Those of a brick's solid `cells` that are of an anchor material. */
vxp_bits vxp_anchor_material_cells(const vxp_world *world, const vxp_brick *brick, const vxp_bits *cells);

/* The face of a brick that leads most directly to the nearest anchor position; down if there is none. */
int vxp_face_towards_anchor(const vxp_terrain_state *terrain, vxp_ivec3 brick);

#endif
